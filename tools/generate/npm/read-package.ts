import path from "node:path/posix";
import { Parser } from "tar";
import {
    describesImport,
    type FieldSet,
    nameOf,
    type ResourceDeclaration,
    toSnapshot,
    walkFields,
} from "../../../src/dataset/sdk/declarations";
import { inFile, readRelease } from "../../../src/dataset/sdk/sdk-release";
import { errorText, InputError } from "../../../src/model/errors";
import type { Reading, SdkState, Snapshot, TypingsState } from "../../../src/model/facts";
import { LIMITS, tooLarge } from "../../../src/model/limits";
import { PROVIDER_TOKEN } from "../../../src/model/names";
import { parentOf } from "../../../src/model/paths";
import { normalizeVersion } from "../../../src/model/versions";
import { type Declared, scanTypings } from "./typings";

const WANTED =
    /^package\/(?:package\.json|types\/(?:in|out)put\.d\.ts|(?:provider|\w+\/(?!get[A-Z])\w+)\.(?:d\.ts|js))$/;

/** The whole of a release, for when pip cannot get its wheel. */
export function readPackage(file: string): Promise<Reading<SdkState>> {
    return readRelease(file, async (bytes) => {
        const { version, declarations } = await readDeclarations(bytes);
        return { version, snapshot: await toSnapshot(declarations) };
    });
}

/** The nested inputs that are optional, yet always set in the output. */
export function readNestedComputed(file: string): Promise<Reading<TypingsState>> {
    return readRelease(file, async (bytes) => {
        const { version, declarations } = await readDeclarations(bytes);
        const snapshot: Snapshot<TypingsState> = new Map();
        for (const { token, inputs, outputs } of declarations) {
            const optional = new Set<string>();
            const computed = new Map<string, TypingsState>();
            walkFields(token, inputs, (at, field) => field.optional && parentOf(at) !== "" && optional.add(at));
            walkFields(
                token,
                outputs,
                (at, field) => !field.optional && optional.has(at) && computed.set(at, { computed: true }),
            );
            snapshot.set(nameOf(token), computed);
        }
        return { version, snapshot };
    });
}

async function readDeclarations(bytes: Buffer): Promise<{ version: string; declarations: ResourceDeclaration[] }> {
    const files = await unpack(bytes);
    const read = (name: string): string => {
        const content = files.get(name);
        if (!content) throw new InputError(`it is incomplete: ${name} is missing`);
        return content.toString("latin1");
    };
    const scan = (name: string): Map<string, Declared> => inFile(name, () => scanTypings(read(name)));

    const manifest: { name?: string; version?: string } = JSON.parse(read("package.json"));
    const version = normalizeVersion(manifest.version ?? "");
    if (manifest.name !== "@pulumi/gcp" || !version) throw new InputError("it is not a release of @pulumi/gcp");

    const inputTypes = scan("types/input.d.ts");
    const outputTypes = scan("types/output.d.ts");
    const declarations = resourceModules(files).map((module) => {
        const code = read(`${module}.js`);
        const name = /^class (\w+) extends pulumi\.\w+Resource/m.exec(code)?.[1] ?? "";
        const token = /\b__pulumiType = '(.+)';$/m.exec(code)?.[1];
        const declared = scan(`${module}.d.ts`);
        const resource = declared.get(name);
        const args = declared.get(`${name}Args`);
        if (!token || !resource || !args) throw new InputError(`${module}.js does not define a resource`);
        const side = ({ fields }: Declared, types: Map<string, Declared>): FieldSet => ({
            fields,
            nested: (reference) => types.get(reference)?.fields,
        });
        return {
            token: token === "gcp" ? PROVIDER_TOKEN : token,
            aliases: quotedIn(/const aliasOpts = (.*)/, code),
            secrets: quotedIn(/const secretOpts = (.*)/, code),
            deprecation: resource.deprecation,
            importable: describesImport(resource.comment),
            inputs: side(args, inputTypes),
            outputs: side(resource, outputTypes),
        };
    });
    return { version, declarations };
}

/** Taken from each service's index, so a file that is missing cannot pass for a removal. */
function resourceModules(files: Map<string, Buffer>): string[] {
    const modules = ["provider"];
    for (const service of new Set([...files.keys()].map((name) => path.dirname(name)))) {
        if (service === "." || service === "types") continue;
        const index = files.get(`${service}/index.js`)?.toString();
        if (index === undefined) throw new InputError(`it is incomplete: ${service}/index.js is missing`);
        for (const [, name] of index.matchAll(/^ +return new exports\.(\w+)\(name, undefined/gm)) {
            const module = new RegExp(`\\["${name}"\\], \\(\\) => require\\("\\./(\\w+)"\\)`).exec(index)?.[1];
            if (!module) throw new InputError(`unknown syntax: ${service}/index.js does not load ${name}`);
            modules.push(`${service}/${module}`);
        }
    }
    if (modules.length === 1) throw new InputError("it is incomplete: it registers no resources");
    return modules;
}

function quotedIn(line: RegExp, code: string): string[] {
    return [...(line.exec(code)?.[1] ?? "").matchAll(/"([^"]+)"/g)].map((match) => match[1] ?? "");
}

function unpack(bytes: Buffer): Promise<Map<string, Buffer>> {
    return new Promise((resolve, reject) => {
        const files = new Map<string, Buffer>();
        let size = 0;
        const parser: Parser = new Parser({
            strict: true,
            filter: (name) => WANTED.test(name),
            onReadEntry: (entry) => {
                size += entry.size;
                if (size > LIMITS.wheelUnpackedBytes)
                    parser.abort(tooLarge("its unpacked size", LIMITS.wheelUnpackedBytes));
                const chunks: Buffer[] = [];
                entry.on("data", (chunk) => chunks.push(chunk));
                entry.on("end", () => files.set(entry.path.slice("package/".length), Buffer.concat(chunks)));
            },
        });
        parser.on("error", (error) =>
            reject(new InputError(`it is truncated, or not an npm package (${errorText(error)})`)),
        );
        parser.on("end", () => resolve(files));
        parser.end(bytes);
    });
}
