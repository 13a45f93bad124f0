import path from "node:path/posix";
import type { SdkState } from "../../dataset/format";
import { normalizeVersion } from "../../dataset/version";
import { InputError } from "../../errors";
import { type Field, type ResourceDeclaration, toSnapshot } from "../declarations";
import { inFile, type Reading, readRelease } from "../sdk-release";
import { WheelArchive } from "./archive";
import { type PythonClass, type PythonModule, scanPython } from "./python";

const SOURCE = /^pulumi_gcp\/(?:provider|_inputs|outputs|(?!config\/)\w+\/(?!get_|__init__)\w+)\.py$/;
const PROVIDER_TOKEN = "pulumi:providers:gcp";

/** Reads a pulumi-gcp wheel without running any of it. */
export function readWheel(file: string): Promise<Reading<SdkState>> {
    return readRelease(file, async (bytes) => {
        const archive = await WheelArchive.open(bytes);
        const version = versionOf(archive.metadata);
        const declarations = readDeclarations(archive);
        checkAllRegistered(archive.read("pulumi_gcp/__init__.py"), declarations);
        return { version, snapshot: toSnapshot(declarations) };
    });
}

function versionOf(metadata: string): string {
    const name = /^Name: (.*)$/m.exec(metadata)?.[1];
    if (name?.replace("_", "-") !== "pulumi-gcp") throw new InputError(`it is a wheel of ${name}, not of pulumi-gcp`);
    const spelled = /^Version: (.*)$/m.exec(metadata)?.[1] ?? "";
    const version = normalizeVersion(spelled);
    if (!version) throw new InputError(`its version "${spelled}" is not one that pulumi-gcp uses`);
    return version;
}

function readDeclarations(archive: WheelArchive): ResourceDeclaration[] {
    const declarations: ResourceDeclaration[] = [];
    const sharedTypes = new Map<string, () => Field[]>();
    for (const name of archive.names.filter((entry) => SOURCE.test(entry))) {
        const source = archive.read(name);
        const typeIn = (file: string) => (type: string) => sharedTypes.get(`${path.dirname(name)}/${file}:${type}`)?.();
        inFile(name, () => {
            const module = scanPython(source);
            for (const declared of module.classes) {
                if (!/^pulumi\.\w+Resource$/.test(declared.base)) {
                    sharedTypes.set(`${name}:${declared.name}`, () => inFile(name, declared.fields));
                    continue;
                }
                declarations.push({
                    ...describeResource(module, declared),
                    inputs: { fields: argumentsOf(module, declared), nested: typeIn("_inputs.py") },
                    outputs: { fields: declared.fields(), nested: typeIn("outputs.py") },
                });
            }
        });
    }
    return declarations;
}

function describeResource(
    module: PythonModule,
    { name, code }: PythonClass,
): Omit<ResourceDeclaration, "inputs" | "outputs"> {
    const token = /, __self__\)\.__init__\(\n +'([^'\n]+)',/.exec(code)?.[1];
    if (!token) throw new InputError(`unknown syntax in class ${name}: no type token in its constructor`);
    return {
        token: token === "gcp" ? PROVIDER_TOKEN : token,
        aliases: listedOption(code, "aliases"),
        secrets: listedOption(code, "additional_secret_outputs"),
        deprecation: module.stringAfter(/\n {4}warnings\.warn\(/, code),
        documentation: module.stringAfter(/__props__=None\):\n +/, code) ?? "",
    };
}

function listedOption(code: string, option: string): string[] {
    const list = new RegExp(`pulumi\\.ResourceOptions\\(${option}=(.*)`).exec(code)?.[1];
    if (list === undefined) return [];
    const items = [...list.matchAll(/"([^"]+)"/g)].map((match) => match[1] ?? "");
    if (items.length === 0) throw new InputError(`unknown syntax: ${option}=${list}`);
    return items;
}

function argumentsOf(module: PythonModule, resource: PythonClass): Field[] {
    const name = /get_resource_args_opts\((\w+),/.exec(resource.code)?.[1];
    const declared = module.classes.find((candidate) => candidate.name === name);
    if (!declared) throw new InputError(`unknown syntax in class ${resource.name}: no class of arguments`);
    return declared.fields();
}

/** The package registers every resource by token, so a file that is missing cannot pass for a removal. */
function checkAllRegistered(init: string, declarations: ResourceDeclaration[]): void {
    const registered = [...init.matchAll(/^ +"(gcp:[^"\n]+)": "\w+"/gm)].map((match) => match[1]);
    if (registered.length === 0) throw new InputError("pulumi_gcp/__init__.py registers no resources");
    const read = new Set<string | undefined>(declarations.map(({ token }) => token));
    const missing = [...registered, PROVIDER_TOKEN].find((token) => !read.has(token));
    if (missing) throw new InputError(`it is incomplete: ${missing} is registered, but no file defines it`);
}
