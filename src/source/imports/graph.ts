// Which modules import which, found without parsing them. It decides which files are worth parsing.
import path from "node:path";
import { groupBy, remembered } from "../../model/collections";
import { InputError } from "../../model/errors";
import type { Language } from "../languages/language";
import { MOST_SOURCE_BYTES, readSource, type TextFile } from "../projects/files";
import { libraryNamed } from "../syntax/libraries";
import type { FileTree } from "./file-tree";

/** A file, or in Go a folder. */
export interface Module {
    path: string;
    files: string[];
    imports: string[];
    /** It names the SDK, or it could not be searched. */
    mayUseSdk: boolean;
    /** It may register a transform, which can change the inputs of any resource. */
    mayTransform: boolean;
}

/** A file that is too large to parse is still searched, so that a bundle or a table of data stops no project. */
const MOST_SEARCHED_BYTES = 128 * 2 ** 20;
const TYPE_TOKEN = /["'`]gcp:\w+\/\w+:/;

/** For one language, and one run of the command. */
export class ImportGraph {
    private readonly modules = new Map<string, Module>();
    private readonly targets = new Map<string, string>();
    /** Of the files that name the SDK, until they are parsed. */
    private readonly texts = new Map<string, TextFile>();
    private importers: Map<string, { importer: Module }[]> | undefined;

    constructor(
        readonly language: Language,
        readonly tree: FileTree,
    ) {}

    moduleOf(file: string): Module {
        return this.moduleAt(this.language.imports.isByFolder ? path.dirname(file) : file);
    }

    /** The absolute path of a module in the repository, or else the name of a package. */
    resolve(module: string, importer: string): string {
        const folder = path.dirname(importer);
        return remembered(this.targets, `${folder}\0${module}`, () =>
            libraryNamed(module, this.language)
                ? module
                : (this.language.imports.resolve(module, folder, this.tree) ?? module),
        );
    }

    /** Throws a FileError that says why the file cannot be parsed. */
    takeText(file: string): TextFile {
        const source = this.texts.get(file) ?? readSource(file);
        this.texts.delete(file);
        return source;
    }

    /** `modules`, and all that they import, however indirectly. */
    withImports(modules: Iterable<Module>): Set<Module> {
        const found = new Set(modules);
        for (const { imports } of found) for (const each of imports) found.add(this.moduleAt(each));
        return found;
    }

    /** `modules`, and all that import them, however indirectly. Without `among`, the whole workspace is searched. */
    withImporters(modules: Module[], among?: Set<Module>): Set<Module> {
        const found = new Set(modules);
        if (found.size === 0) return found;
        if (!among) this.importers ??= importersAmong(this.withImports(this.allModules()));
        const importers = among ? importersAmong(among) : this.importers;
        for (const module of found) for (const { importer } of importers?.get(module.path) ?? []) found.add(importer);
        return found;
    }

    private allModules(): Module[] {
        const files = [...this.tree.files].filter((file) =>
            this.language.ecosystem.sourceName.test(path.basename(file)),
        );
        return files.map((file) => this.moduleOf(file));
    }

    private moduleAt(place: string): Module {
        return remembered(this.modules, place, () => {
            const { imports, ecosystem } = this.language;
            const names =
                imports.isByFolder && this.tree.namesIn(place).filter((name) => ecosystem.sourceName.test(name));
            const files = names ? names.flatMap((name) => this.tree.file(path.join(place, name)) ?? []) : [place];
            const module: Module = { path: place, files, imports: [], mayUseSdk: false, mayTransform: false };
            for (const file of files) this.scan(file, module);
            module.imports = [...new Set(module.imports)];
            return module;
        });
    }

    private scan(file: string, module: Module): void {
        const { imports, ecosystem } = this.language;
        try {
            const source = readSource(file, MOST_SEARCHED_BYTES);
            const { text } = source;
            module.mayUseSdk ||= ecosystem.sdkName.test(text) || TYPE_TOKEN.test(text);
            if (module.mayUseSdk && Buffer.byteLength(text) <= MOST_SOURCE_BYTES) this.texts.set(file, source);
            module.mayTransform ||= /transform/i.test(text);
            for (const name of new Set(imports.scan(text))) {
                const target = this.resolve(name, file);
                if (path.isAbsolute(target) && target !== name) module.imports.push(target);
                else module.mayUseSdk ||= imports.packages.gcp.test(target);
            }
        } catch (error) {
            if (!(error instanceof InputError)) throw error;
            module.mayUseSdk = true;
        }
    }
}

function importersAmong(modules: Set<Module>): Map<string, { importer: Module }[]> {
    const edges = [...modules].flatMap((importer) => importer.imports.map((imported) => ({ importer, imported })));
    return groupBy(edges, ({ imported }) => imported);
}
