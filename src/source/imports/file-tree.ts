// What resolving an import needs to know of the files around it.
import { realpathSync } from "node:fs";
import path from "node:path";
import { parse } from "jsonc-parser";
import { remembered } from "../../model/collections";
import { InputError } from "../../model/errors";
import { Listings } from "../projects/listings";
import { readLeniently } from "../syntax/text";

export class FileTree {
    private readonly answers = new Map<string, unknown>();

    /** `files` are the source files in the given folders, and `findAliases` gives the SDK's other names in manifests. */
    constructor(
        readonly files: ReadonlySet<string>,
        private readonly findAliases: () => string[],
        private readonly listings = new Listings(),
    ) {}

    isSdkAlias(name: string): boolean {
        return this.once("aliases", () => new Set(this.findAliases())).has(name);
    }

    /** Empty for a folder that is missing or cannot be listed. */
    namesIn(folder: string): string[] {
        return [...(this.entriesOf(folder)?.keys() ?? [])];
    }

    has(folder: string, name: string): boolean {
        return !!this.entriesOf(folder)?.has(name);
    }

    /** The real path, if there is such a file. */
    file(file: string): string | undefined {
        const entry = this.entriesOf(path.dirname(file))?.get(path.basename(file));
        if (!entry || entry.isDirectory()) return undefined;
        return this.files.has(file) ? file : this.realPath(file);
    }

    realPath(file: string): string | undefined {
        try {
            return realpathSync.native(file);
        } catch {
            return undefined;
        }
    }

    /** `folder` and those above it, up to the top of its repository. */
    upwardsFrom(folder: string): string[] {
        return this.once(`above ${folder}`, () => {
            const parent = path.dirname(folder);
            return [folder, ...(parent === folder || this.has(folder, ".git") ? [] : this.upwardsFrom(parent))];
        });
    }

    /** The folders at or above `folder` that hold a file of this name, nearest first. */
    holding(name: string, folder: string): string[] {
        return this.once(`holding ${name} ${folder}`, () =>
            this.upwardsFrom(folder).filter((each) => this.has(each, name)),
        );
    }

    /** Every folder above a source file that holds a file of this name. */
    allHolding(name: string): string[] {
        const folders = new Set([...this.files].map((file) => path.dirname(file)));
        return [...new Set([...folders].flatMap((folder) => this.holding(name, folder)))];
    }

    /** Empty for a file that cannot be read. Where that is a manifest's fault, the manifest's reader reports it. */
    text(file: string): string {
        try {
            return readLeniently(file).text.replace(/^\uFEFF/, "");
        } catch (error) {
            if (error instanceof InputError) return "";
            throw error;
        }
    }

    json(file: string): unknown {
        return this.once(`json ${file}`, () => parse(this.text(file)));
    }

    once<Answer>(question: string, answer: () => Answer): Answer {
        return remembered(this.answers, question, answer) as Answer;
    }

    private entriesOf(folder: string): ReturnType<Listings["entriesOf"]> | undefined {
        const parent = path.dirname(folder);
        return this.once(`entries ${folder}`, () => {
            // Most candidates for an import do not exist, and the parent's listing says so without an exception.
            if (parent !== folder && this.entriesOf(parent)?.has(path.basename(folder)) === false) return undefined;
            try {
                return this.listings.entriesOf(folder);
            } catch {
                return undefined;
            }
        });
    }
}
