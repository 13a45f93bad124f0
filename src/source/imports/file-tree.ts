// What resolving an import needs to know of the files around it.
import { realpathSync } from "node:fs";
import path from "node:path";
import { parse } from "jsonc-parser";
import { remembered } from "../../model/collections";
import { textOrNothing } from "../projects/files";
import type { Listings } from "../projects/listings";

export class FileTree {
    private readonly answers = new Map<string, unknown>();

    /** `files` are the source files in the given folders, and `findAliases` gives the SDK's other names in manifests. */
    constructor(
        readonly files: ReadonlySet<string>,
        private readonly findAliases: () => string[],
        readonly listings: Listings,
    ) {}

    isSdkAlias(name: string): boolean {
        return this.once("aliases", () => new Set(this.findAliases())).has(name);
    }

    /** Empty for a folder that is missing or cannot be listed. */
    namesIn(folder: string): string[] {
        return [...(this.listings.tryEntriesOf(folder)?.keys() ?? [])];
    }

    /** The real path, if there is such a file. */
    file(file: string): string | undefined {
        const entry = this.listings.tryEntriesOf(path.dirname(file))?.get(path.basename(file));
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

    /** The folders at or above `folder` that hold a file of this name, nearest first. */
    holding(name: string, folder: string): string[] {
        return this.once(`holding ${name} ${folder}`, () =>
            this.listings.upwardsFrom(folder).filter((each) => this.listings.has(each, name)),
        );
    }

    /** Every folder above a source file that holds a file of this name. */
    allHolding(name: string): string[] {
        const folders = new Set([...this.files].map((file) => path.dirname(file)));
        return [...new Set([...folders].flatMap((folder) => this.holding(name, folder)))];
    }

    /** Empty for a file that cannot be read. Where that is a manifest's fault, the manifest's reader reports it. */
    text(file: string): string {
        return textOrNothing(file).replace(/^\uFEFF/, "");
    }

    json(file: string): unknown {
        return this.once(`json ${file}`, () => parse(this.text(file)));
    }

    once<Answer>(question: string, answer: () => Answer): Answer {
        return remembered(this.answers, question, answer) as Answer;
    }
}
