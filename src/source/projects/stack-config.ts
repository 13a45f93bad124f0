// The default provider's config: the `gcp:` keys of Pulumi.yaml and of each Pulumi.<stack>.yaml.

import { realpathSync } from "node:fs";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq } from "yaml";
import { LIMITS } from "../../model/limits";
import type { FileProblem } from "../../model/report";
import { isFields, UNKNOWN } from "../../model/values";
import { FileError, isInside, pathExists, positionOf, problemOf, readText, type TextFile } from "./files";
import { parseYaml, withAliases } from "./formats";
import { Listings } from "./listings";
import type { Position, Project } from "./project";
import { type Unread, walk } from "./walk";

export interface ConfigEntry {
    key: string;
    /** As written, so a boolean or an object can also be a string. An encrypted value is UNKNOWN. */
    value: unknown;
    at: Position;
}

export interface StackConfig {
    /** Undefined for Pulumi.yaml's own config, in a project that has no stack file. */
    stack: string | undefined;
    file: string;
    /** It imports environments, which can set any key that is missing here. */
    open: boolean;
    entries: ConfigEntry[];
}

const STACK_FILE = /^Pulumi\.(.+)(?<!\.deploy)\.(?:ya?ml|json)$/;
/** `gcp:config:project` is the older spelling. */
const PROVIDER_KEY = /^gcp:(?:config:)?([^:]+)$/;

export function readStackConfigs(
    project: Project,
    listings = new Listings(),
): { configs: StackConfig[]; problems: FileProblem[] } {
    if (project.isLibrary) return { configs: [], problems: [] };
    const unread: Unread = { problems: [], skipped: [] };
    const read = (file: string, stack: string | undefined): StackConfig[] => {
        try {
            return [readConfig(file, stack, stack === undefined ? project.parsed : undefined)];
        } catch (error) {
            unread.problems.push(problemOf(error));
            return [];
        }
    };
    const shared = read(project.file, undefined).filter(({ entries }) => entries.length > 0);
    const stacks = stackFilesOf(project, listings, unread).flatMap(([stack, file]) => read(file, stack));
    for (const { entries } of stacks) {
        const inherited = shared[0]?.entries.filter(({ key }) => !entries.some((own) => own.key === key));
        entries.push(...(inherited ?? []));
    }
    return { configs: stacks.length > 0 ? stacks : shared, problems: [...unread.problems, ...unread.skipped] };
}

function stackFilesOf(
    { file, root, dir: own, stackConfigDir }: Project,
    listings: Listings,
    unread: Unread,
): [stack: string, file: string][] {
    const files: [string, string][] = [];
    const dir = stackConfigDir === own ? own : pathExists(stackConfigDir) && realpathSync.native(stackConfigDir);
    if (!dir) return files;
    if (!isInside(dir, root)) {
        unread.problems.push({ file, reason: "its `stackConfigDir` is outside the given folder" });
        return files;
    }
    walk(dir, { root, listings }, unread, ({ entries, resolve }) => {
        for (const name of entries.keys()) {
            const stack = STACK_FILE.exec(name)?.[1];
            const found = stack && resolve(name);
            if (stack && found) files.push([stack, found]);
        }
        return false;
    });
    return files;
}

function readConfig(file: string, stack: string | undefined, parsed?: Project["parsed"]): StackConfig {
    const source = parsed ? { file, text: parsed.text } : readText(file);
    const document =
        source && /gcp:|environment/.test(source.text) ? (parsed?.document ?? parseYaml(source)) : undefined;
    if (!source || !document) return { stack, file, open: false, entries: [] };
    const entries = withAliases(source, () => entriesIn(document.get("config"), document, source, 0));
    for (const entry of entries) {
        // Pulumi.yaml can wrap a value as `{ value: … }`.
        if (stack === undefined && isFields(entry.value) && "value" in entry.value) entry.value = entry.value.value;
    }
    const distinct = [...new Map(entries.map((entry) => [entry.key, entry])).values()];
    return { stack, file, open: !!document.get("environment"), entries: distinct };
}

/** Keys that are merged in with `<<` come first, as the map's own override them. */
function entriesIn(node: unknown, document: Document, source: TextFile, depth: number): ConfigEntry[] {
    if (depth > LIMITS.nesting) throw new FileError(source.file, "its YAML aliases form a loop");
    const follow = (other: unknown): ConfigEntry[] => entriesIn(other, document, source, depth + 1);
    if (isAlias(node)) return follow(node.resolve(document));
    if (isSeq(node)) return node.items.toReversed().flatMap(follow);
    if (!isMap(node)) return [];
    const merged = node.items
        .filter(({ key }) => isScalar(key) && key.source === "<<")
        .flatMap(({ value }) => follow(value));
    const own = node.items.flatMap(({ key, value }): ConfigEntry[] => {
        const name = isScalar(key) && PROVIDER_KEY.exec(String(key.value))?.[1];
        if (!name || !key.range || !isNode(value)) return [];
        return [{ key: name, value: withoutSecrets(value.toJS(document)), at: positionOf(source, key.range[0]) }];
    });
    return [...merged, ...own];
}

function withoutSecrets(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(withoutSecrets);
    if (!isFields(value)) return value;
    if (Object.keys(value).join() === "secure") return UNKNOWN;
    return Object.fromEntries(Object.entries(value).map(([key, held]) => [key, withoutSecrets(held)]));
}
