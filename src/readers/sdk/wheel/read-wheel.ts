import path from "node:path/posix";
import { InputError } from "../../../model/errors";
import type { Reading, SdkState, Snapshot } from "../../../model/facts";
import { PROVIDER_TOKEN } from "../../../model/names";
import { normalizeVersion } from "../../../model/versions";
import { describesImport, type Field, type FieldSet, type ResourceDeclaration, toSnapshot } from "../declarations";
import { inFile, readRelease } from "../sdk-release";
import { WheelArchive } from "./archive";
import { type PythonClass, type PythonModule, scanPython } from "./python";

const SOURCE = /^pulumi_gcp\/(?:provider|(?!config\/)\w+\/(?!get_|__init__|_inputs\.|outputs\.)\w+)\.py$/;

/** Reads a pulumi-gcp wheel without running any of it. */
export function readWheel(file: string): Promise<Reading<SdkState>> {
    return readRelease(file, async (bytes) => {
        const archive = await WheelArchive.open(bytes);
        const version = versionOf(archive.metadata);
        const snapshot = toSnapshot(readDeclarations(archive));
        checkAllRegistered(archive.read("pulumi_gcp/__init__.py"), snapshot);
        return { version, snapshot };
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

/** One service at a time, so that its source text can be freed before the next is read. */
function* readDeclarations(archive: WheelArchive): Generator<ResourceDeclaration> {
    const names = archive.names.filter((name) => SOURCE.test(name));
    let service: { dir: string; inputs: FieldSet["nested"]; outputs: FieldSet["nested"] } | undefined;
    for (const name of names) {
        const dir = path.dirname(name);
        if (service?.dir !== dir) {
            service = {
                dir,
                inputs: typesIn(archive, `${dir}/_inputs.py`),
                outputs: typesIn(archive, `${dir}/outputs.py`),
            };
        }
        const { inputs, outputs } = service;
        const source = archive.read(name);
        yield* inFile(name, () => {
            const module = scanPython(source);
            return module.classes
                .filter(({ base }) => /^pulumi\.\w+Resource$/.test(base))
                .map((declared) => ({
                    ...describeResource(module, declared),
                    inputs: { fields: argumentsOf(module, declared), nested: inputs },
                    outputs: { fields: declared.fields(), nested: outputs },
                }));
        });
    }
}

/** A service without nested types has no such file, so it is read only when a type is asked for. */
function typesIn(archive: WheelArchive, file: string): FieldSet["nested"] {
    let classes: Map<string, PythonClass> | undefined;
    return (reference) => {
        if (!classes) {
            const source = archive.read(file);
            classes = new Map(
                inFile(file, () => scanPython(source)).classes.map((declared) => [declared.name, declared]),
            );
        }
        const declared = classes.get(reference);
        return declared && inFile(file, declared.fields);
    };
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
        deprecation: module.stringAfter("\n    warnings.warn(", code),
        importable: describesImport(module.stringAfter("__props__=None):\n        ", code) ?? ""),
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
function checkAllRegistered(init: string, snapshot: Snapshot<SdkState>): void {
    const registered = [...init.matchAll(/^ +"(gcp:[^"\n]+)": "\w+"/gm)].map((match) => match[1]);
    if (registered.length === 0) throw new InputError("pulumi_gcp/__init__.py registers no resources");
    const read = new Set([...snapshot.values()].map((paths) => paths.get("")?.token));
    const missing = [...registered, PROVIDER_TOKEN].find((token) => !read.has(token));
    if (missing) throw new InputError(`it is incomplete: ${missing} is registered, but no file defines it`);
}
