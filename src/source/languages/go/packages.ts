// go.mod names exact versions, so it is manifest and lock file in one.
import path from "node:path";
import { compareVersions, majorOf, normalizeVersion } from "../../../model/versions";
import type { Declaration, Ecosystem, Installation } from "../../packages/ecosystem";
import { refuseConflict } from "../../packages/lock-files";
import type { Documents, Parsed } from "../../projects/documents";
import { FileError, positionOf, type TextFile } from "../../projects/files";

const SDK = "github.com/pulumi/pulumi-gcp/sdk/v";

interface Directive {
    verb: string;
    words: { text: string; start: number }[];
    indirect: boolean;
}

export const go: Ecosystem = {
    manifestName: /^go\.mod$/,
    // Go itself ignores files that start with a dot or an underscore.
    sourceName: /^[^._].*\.go$/,
    sdkName: /pulumi\/pulumi-gcp\/sdk/,
    installationAt,
};

function installationAt(dir: string, documents: Documents): Installation | undefined {
    const above = documents.upwardsFrom(dir);
    const owner = above.find((each) => documents.has(each, "go.mod"));
    const manifest = owner && documents.readManifest(owner, "go.mod", parseDirectives);
    if (!owner || !manifest) return undefined;
    const modules = [manifest, ...workspaceOf(owner, documents)];
    const about = ({ content }: { content: Directive[] }, verb: string): Directive[] =>
        content.filter((directive) => directive.verb === verb && directive.words[0]?.text.startsWith(SDK));

    // Each major version is a module of its own, and a dependency can bring in one that the program does not import.
    const all = about(manifest, "require");
    const required = all.some(({ indirect }) => !indirect) ? all.filter(({ indirect }) => !indirect) : all;
    const oldest = required.toSorted((a, b) => compareVersions(versionIn(a, manifest), versionIn(b, manifest)))[0];
    const sameModule = (verb: string): { file: string; directive: Directive; source: TextFile }[] =>
        modules.flatMap((source) =>
            about(source, verb)
                .filter(({ words }) => words[0]?.text === oldest?.words[0]?.text)
                .map((directive) => ({ file: source.file, directive, source })),
        );
    const [replaced] = sameModule("replace");
    // A workspace builds every module with the newest version that any of them asks for.
    const [locked] = (replaced ? [replaced] : sameModule("require"))
        .flatMap(({ file, directive }) => {
            const version = normalizeVersion(directive.words.at(-1)?.text ?? "");
            return version ? [{ version, file }] : [];
        })
        .sort((a, b) => compareVersions(b.version, a.version));

    const declarations = required.map((directive) =>
        declarationOf(directive, manifest, !!replaced && directive === oldest),
    );
    const command =
        documents.has(owner, "vendor") && documents.has(path.join(owner, "vendor"), "modules.txt")
            ? "go mod tidy && go mod vendor"
            : "go mod tidy";
    return {
        manager: "go",
        declarations,
        locked: locked && { file: locked.file, versions: [locked.version], isFinal: true },
        install: { command, dir: owner },
        dependents: all
            .filter((directive) => !required.includes(directive))
            .map((directive) => ({
                name: "an indirect requirement",
                file: manifest.file,
                range: `^${versionIn(directive, manifest)}`,
            })),
    };
}

function declarationOf(directive: Directive, source: TextFile, isReplaced: boolean): Declaration {
    const [start, last] = [directive.words[0]?.start ?? 0, directive.words.at(-1)];
    const end = (last?.start ?? 0) + (last?.text.length ?? 0);
    return {
        source,
        start,
        range: versionIn(directive, source),
        raise(version) {
            if (isReplaced) return "a `replace` directive overrides the module";
            const text = source.text
                .slice(start, end)
                .replace(/\/v\d+("?\s+"?)v.*$/, `/v${majorOf(version)}$1v${version}`);
            return { end, text, range: version };
        },
    };
}

function versionIn({ words }: Directive, source: TextFile): string {
    const version = normalizeVersion(words[1]?.text ?? "");
    if (version) return version;
    throw new FileError(
        source.file,
        `line ${positionOf(source, words[0]?.start ?? 0).line} gives pulumi-gcp no version`,
    );
}

/** The go.work that lists `member`, and the go.mod of each module in it. */
function workspaceOf(member: string, documents: Documents): Parsed<Directive[]>[] {
    const root = documents.upwardsFrom(member).find((each) => documents.has(each, "go.work"));
    const work = root && documents.readManifest(root, "go.work", parseDirectives);
    if (!root || !work) return [];
    const members = work.content
        .filter(({ verb }) => verb === "use")
        .map(({ words }) => path.resolve(root, words[0]?.text ?? ""));
    if (!members.includes(member)) return [];
    return [work, ...members.flatMap((each) => documents.readManifest(each, "go.mod", parseDirectives) ?? [])];
}

/** A line is a verb and its words, or the words alone inside `verb ( … )`. */
function parseDirectives(source: TextFile): Directive[] {
    refuseConflict(source);
    const { file, text } = source;
    const directives: Directive[] = [];
    let block: string | undefined;
    for (const { 0: line, index } of text.matchAll(/.+/g)) {
        const words = [...line.replace(/\/\/.*/, "").matchAll(/(?<=^|\s|\()"([^"]*)"|[()]|[^\s()"]+/g)].map((word) => ({
            text: word[1] ?? word[0],
            start: index + word.index + (word[1] === undefined ? 0 : 1),
        }));
        if (words.at(-1)?.text === "(") block = words[0]?.text;
        else if (words.at(-1)?.text === ")") block = undefined;
        else {
            const verb = block ?? words.shift()?.text;
            if (verb && words.length > 0) directives.push({ verb, words, indirect: /\/\/\s*indirect\b/.test(line) });
        }
    }
    if (block) throw new FileError(file, "one of its blocks is never closed");
    return directives;
}
