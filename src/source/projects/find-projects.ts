import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { isNode } from "yaml";
import { systemCause } from "../../files/file-text";
import { InputError } from "../../model/errors";
import { parseYamlTree, textAt, withAliases } from "./documents";
import { exists, FileError, isInside, problemOf, readText } from "./files";
import { Listings } from "./listings";
import type { Problem, Project } from "./project";
import { PROJECT_FILES, sourcesBelow } from "./sources";
import { type Area, type Unread, walk } from "./walk";

/** Every Pulumi project in or below `folders`, once each. */
export function findProjects(folders: string[], listings = new Listings()): { projects: Project[] } & Unread {
    const given = [...new Set(folders.map(realFolder))];
    const unread: Unread = { problems: [], skipped: [] };
    const projects = new Map<string, Project>();
    for (const start of given) {
        const root = given.reduce((widest, other) => (isInside(widest, other) ? other : widest), start);
        const area = { root, listings };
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
    throw new InputError(`Cannot read ${folder}: it is a file. Give the folder of a Pulumi project, or one above it.`);
}

function readProject(file: string, dir: string, area: Area, unread: Unread): Project {
    const { root } = area;
    const source = readText(file);
    const document = source && parseYamlTree(source);
    // In a YAML project the rest of the file is the whole program, which is not needed here.
    const setting = (key: string, ...below: string[]): string | undefined => {
        const node = document?.get(key, true);
        return source && document && isNode(node)
            ? textAt(
                  withAliases(source, () => node.toJS(document)),
                  ...below,
              )
            : undefined;
    };
    const named = setting("runtime") ?? setting("runtime", "name");
    if (!source || !document || !named) throw new FileError(file, "it names no runtime");
    const option = (key: string): string | undefined => setting("runtime", "options", key);
    const runtime = named === "bun" ? "nodejs" : named;
    const [written, stackConfigDir] = [setting("main"), setting("stackConfigDir")];
    const main = written ? programFolder(path.resolve(dir, written), runtime) : dir;
    if (!main) throw new FileError(file, "its `main` does not exist");
    if (!isInside(main, root)) throw new FileError(file, "its `main` is outside the given folder");
    if (runtime === "yaml" && option("compiler"))
        throw new FileError(file, "a `compiler` writes its program, and is not run");

    // `main` can point at compiled code whose source lies beside Pulumi.yaml, or at a folder elsewhere.
    const found = (isInside(main, dir) ? [dir] : [dir, main]).map((start) => sourcesBelow(start, runtime, area));
    unread.problems.push(...found.flatMap(({ problems }) => problems));
    unread.skipped.push(...found.flatMap(({ skipped }) => skipped));
    return {
        name: setting("name") ?? path.basename(dir),
        file,
        parsed: { text: source.text, document },
        dir,
        root,
        runtime,
        main,
        sources:
            runtime === "yaml"
                ? yamlProgram(main, area, unread)
                : [...new Set(found.flatMap(({ sources }) => sources))].sort(),
        manager: named === "bun" ? named : (option("packagemanager") ?? option("toolchain")),
        stackConfigDir: stackConfigDir ? path.resolve(dir, stackConfigDir) : dir,
    };
}

/** `main` is a folder or a file. In Node.js it can be compiler output that is not built yet. */
function programFolder(main: string, runtime: string): string | undefined {
    if (exists(main)) return realpathSync.native(statSync(main).isDirectory() ? main : path.dirname(main));
    const mayBeUnbuilt = runtime !== "python" && runtime !== "go" && runtime !== "yaml";
    return mayBeUnbuilt ? programFolder(path.dirname(main), runtime) : undefined;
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

function distinct(problems: Problem[]): Problem[] {
    return [...new Map(problems.map((problem) => [problem.file, problem])).values()].sort((a, b) =>
        a.file < b.file ? -1 : 1,
    );
}
