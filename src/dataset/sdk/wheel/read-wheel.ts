import path from "node:path/posix";
import { groupBy } from "../../../model/collections";
import { InputError } from "../../../model/errors";
import type { Reading, SdkState, Snapshot } from "../../../model/facts";
import { PROVIDER_TOKEN } from "../../../model/names";
import { leafOf } from "../../../model/paths";
import type { PythonState } from "../../../model/program-facts";
import { normalizeVersion } from "../../../model/versions";
import { type FieldSet, nameOf, type ResourceDeclaration, toSnapshot } from "../declarations";
import { inFile, readRelease } from "../sdk-release";
import { WheelArchive } from "./archive";
import { functionPaths, readFunction } from "./functions";
import { scanPython } from "./python";
import { PythonNames } from "./python-names";
import { readResources } from "./resources";

/** A file that can define a resource or a function. */
const SOURCE = /^pulumi_gcp\/(?!config\/)(?:\w+\/)?(?!_|outputs\.)\w+\.py$/;

/** One release, for data/sdk (`snapshot`), data/functions and data/python. */
export interface WheelReading extends Reading<SdkState> {
    functions: Snapshot<SdkState>;
    python: Snapshot<PythonState>;
}

/** Reads a pulumi-gcp wheel without running any of it. */
export function readWheel(file: string): Promise<WheelReading> {
    return readRelease(file, async (bytes) => {
        const archive = await WheelArchive.open(bytes);
        const version = versionOf(archive.metadata);
        const functions: Snapshot<SdkState> = new Map();
        const names = new PythonNames();
        const snapshot = await toSnapshot(readDeclarations(archive, functions, names));
        checkAllRegistered(await archive.read("pulumi_gcp/__init__.py"), snapshot);
        return { version, snapshot, functions, python: names.toSnapshot(archive.metadata) };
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

/**
 * Yields the resources, and fills `functions` and `names` on the way. It reads one service at a time, so that its
 * source text can be freed before the next.
 */
async function* readDeclarations(
    archive: WheelArchive,
    functions: Snapshot<SdkState>,
    names: PythonNames,
): AsyncIterable<ResourceDeclaration> {
    const sources = archive.names.filter((name) => SOURCE.test(name));
    for (const [dir, files] of groupBy(sources, path.dirname)) {
        const [inputs, outputs, ...texts] = await Promise.all([
            typesIn(archive, `${dir}/_inputs.py`),
            typesIn(archive, `${dir}/outputs.py`),
            ...files.map((file) => archive.read(file)),
        ]);
        for (const [index, file] of files.entries()) {
            yield* inFile(file, () => {
                const module = scanPython(texts[index] ?? "");
                const declared = readFunction(module, { inputs, outputs });
                if (declared) {
                    functions.set(declared.name, functionPaths(declared));
                    names.addTypes(declared.name, declared, "Result");
                    names.addSpelling(leafOf(declared.name), declared.pythonName);
                }
                const resources = readResources(module, { inputs, outputs });
                for (const resource of resources) names.addTypes(nameOf(resource.token), resource, "");
                return resources;
            });
        }
    }
}

/** A service without nested types has no such file, so its absence is an error only once a type is asked for. */
async function typesIn(archive: WheelArchive, file: string): Promise<FieldSet["nested"]> {
    if (!archive.has(file)) {
        return () => {
            throw new InputError(`it is incomplete: ${file} is missing`);
        };
    }
    const source = await archive.read(file);
    const classes = new Map(
        inFile(file, () => scanPython(source)).classes.map((declared) => [declared.name, declared]),
    );
    return (reference) => {
        const declared = classes.get(reference);
        return declared && inFile(file, declared.fields);
    };
}

/** The package registers every resource by token, so a file that is missing cannot pass for a removal. */
function checkAllRegistered(init: string, snapshot: Snapshot<SdkState>): void {
    const registered = [...init.matchAll(/^ +"(gcp:[^"\n]+)": "\w+"/gm)].map((match) => match[1]);
    if (registered.length === 0) throw new InputError("pulumi_gcp/__init__.py registers no resources");
    const read = new Set([...snapshot.values()].map((paths) => paths.get("")?.token));
    const missing = [...registered, PROVIDER_TOKEN].find((token) => !read.has(token));
    if (missing) throw new InputError(`it is incomplete: ${missing} is registered, but no file defines it`);
}
