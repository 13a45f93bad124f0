import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { systemCause } from "../../files/file-text";
import { PROJECT_FILES } from "../../files/project-file";
import { InputError } from "../../model/errors";
import type { FileProblem } from "../../model/report";
import { FileError, isInside, pathExists, problemOf, readText } from "./files";
import { parseYaml, yamlNodeAt, yamlStringAt } from "./formats";
import { Listings } from "./listings";
import type { Project } from "./project";
import { namesGcp, sourcesBelow } from "./sources";
import { type Area, type Unread, walk } from "./walk";

/** Every Pulumi project in or below `folders`, once each. `roots` are those of the folders that lie in no other. */
export function findProjects(
    folders: string[],
    listings = new Listings(),
): { projects: Project[]; roots: string[] } & Unread {
    const given = [...new Set(folders.map(realFolder))];
    const unread: Unread = { problems: [], skipped: [] };
    const projects = new Map<string, Project>();
    const rootOf = (start: string): string =>
        given.reduce((widest, other) => (isInside(widest, other) ? other : widest), start);
    for (const start of given) {
        const area = { root: rootOf(start), listings };
        walk(start, area, unread, ({ dir, entries, resolve }) => {
            const name = PROJECT_FILES.find((each) => entries.has(each));
            const file = name && !projects.has(dir) && resolve(name);
            try {
                if (file) projects.set(dir, readProject(file, dir, area, unread));
            } catch (error) {
                unread.problems.push(problemOf(error));
            }
            return true;
        });
    }
    return {
        projects: [...projects.values()].sort((a, b) => (a.dir < b.dir ? -1 : 1)),
        roots: [...new Set(given.map(rootOf))],
        problems: distinct(unread.problems),
        skipped: distinct(unread.skipped),
    };
}

function realFolder(folder: string): string {
    try {
        if (statSync(folder).isDirectory()) return realpathSync.native(folder);
    } catch (error) {
        throw new InputError(`Cannot read ${folder}: ${systemCause(error)}.`);
    }
    throw new InputError(`Cannot read ${folder}: it is a file. Give a folder.`);
}

function readProject(file: string, dir: string, area: Area, unread: Unread): Project {
    const { root } = area;
    const source = readText(file);
    const document = source && parseYaml(source);
    if (!source || !document) throw new FileError(file, "it is empty");
    const setting = (...keys: string[]): string | undefined =>
        yamlStringAt(document, document.contents, ...keys)?.text || undefined;
    const option = (key: string): string | undefined => setting("runtime", "options", key);
    // A project need not have a program. It is then read as Pulumi YAML, and code beside it as a library.
    const hasNoProgram = !!setting("name") && !yamlNodeAt(document, document.contents, "runtime");
    const named = setting("runtime") ?? setting("runtime", "name") ?? (hasNoProgram ? "yaml" : undefined);
    if (!named) throw new FileError(file, "it names no runtime");
    const runtime = named === "bun" ? "nodejs" : named;
    const main = programFolder(path.resolve(dir, (!hasNoProgram && setting("main")) || "."), dir, runtime);
    if (!main) throw new FileError(file, "its `main` does not exist");
    if (!isInside(main, root))
        throw new FileError(file, "its `main` is outside the given folder. Give a folder that holds both");
    if (runtime === "yaml" && option("compiler") && namesGcp(main, area))
        throw new FileError(file, "a `compiler` writes its program, and the command does not run it");

    // `main` can point at compiled code whose source lies beside Pulumi.yaml, or at a folder elsewhere.
    const found = (isInside(main, dir) ? [dir] : [dir, main]).map((start) => sourcesBelow(start, runtime, area));
    unread.problems.push(...found.flatMap(({ problems }) => problems));
    unread.skipped.push(...found.flatMap(({ skipped }) => skipped));
    const sources = [...new Set(found.flatMap((each) => each.sources))].sort();
    return {
        name: setting("name") ?? path.basename(dir),
        isLibrary: false,
        file,
        parsed: { text: source.text, document },
        dir,
        root,
        runtime,
        main,
        sources: [...(runtime === "yaml" ? yamlProgram(main, area, unread) : []), ...sources],
        manager: named === "bun" ? named : (option("packagemanager") ?? option("toolchain")),
        // In older projects, `config` is the name of this setting.
        stackConfigDir: path.resolve(dir, setting("stackConfigDir") ?? setting("config") ?? "."),
    };
}

/** `main` is a folder or a file. It can be missing because it is not built yet, or is a pattern. */
function programFolder(main: string, dir: string, runtime: string): string | undefined {
    if (pathExists(main)) return realpathSync.native(statSync(main).isDirectory() ? main : path.dirname(main));
    const hasSourceNearby = runtime === "nodejs" || (runtime !== "yaml" && isInside(main, dir));
    return hasSourceNearby ? programFolder(path.dirname(main), dir, runtime) : undefined;
}

function yamlProgram(main: string, area: Area, unread: Unread): string[] {
    let file: string | undefined;
    walk(main, area, unread, ({ entries, resolve }) => {
        const name = ["Main.json", "Main.yaml", ...PROJECT_FILES].find((each) => entries.has(each));
        if (name) file = resolve(name);
        else unread.problems.push({ file: main, reason: "it holds no Main.yaml" });
        return false;
    });
    return file ? [file] : [];
}

export function distinct(problems: FileProblem[]): FileProblem[] {
    return [...new Map(problems.map((problem) => [problem.file, problem])).values()].sort((a, b) =>
        a.file < b.file ? -1 : 1,
    );
}
