// The manifests and lock files around projects. Each is parsed once, because the projects of a workspace share them.
import path from "node:path";
import { remembered } from "../../model/collections";
import { FileError, readBytes, readText, type TextFile, textOrNothing } from "./files";
import type { Listings } from "./listings";

export type Parser<Content> = (source: TextFile) => Content;
export type Parsed<Content> = TextFile & { content: Content };

/** Other text for some files: that of a commit, or that which `fix` is about to write. */
export interface Overlay {
    /** Names that the folder may not hold on disk. */
    namesIn(dir: string): Iterable<string>;
    /** Undefined where the file on disk stands. */
    read(file: string): TextFile | undefined;
}

const NAMES_THE_SDK = /pulumi[-_./:]+gcp|gcp["']?\s*[:<]/i;

export class Documents {
    /** The faults that `readManifest` passed over. Whoever reports them empties the list. */
    readonly passedOver: FileError[] = [];
    private readonly parsed = new Map<Parser<unknown>, Map<string, Parsed<unknown> | FileError | undefined>>();
    private readonly names = new Map<string, ReadonlySet<string>>();

    constructor(
        private readonly listings: Listings,
        private readonly layers?: { overlay: Overlay; disk: Documents },
    ) {}

    with(overlay: Overlay): Documents {
        return new Documents(this.listings, { overlay, disk: this });
    }

    /** Empty for a folder that is missing or cannot be listed. */
    namesIn(dir: string): ReadonlySet<string> {
        return remembered(this.names, dir, () => {
            if (this.layers) return new Set([...this.layers.disk.namesIn(dir), ...this.layers.overlay.namesIn(dir)]);
            return new Set(this.listings.tryEntriesOf(dir)?.keys());
        });
    }

    has(dir: string, name: string): boolean {
        return this.namesIn(dir).has(name);
    }

    /** `dir` and the folders above it, up to the top of its repository. */
    upwardsFrom(dir: string): string[] {
        return this.listings.upwardsFrom(dir);
    }

    /** Undefined if there is no such file. Throws a FileError if it does not parse. */
    read<Content>(file: string, parser: Parser<Content>): Parsed<Content> | undefined {
        const known = remembered(this.parsed, parser, () => new Map());
        const result = remembered(known, file, () => {
            try {
                const source = this.layers ? this.layers.overlay.read(file) : readText(file);
                return source ? { ...source, content: parser(source) } : this.layers?.disk.read(file, parser);
            } catch (error) {
                if (error instanceof FileError) return error;
                throw error;
            }
        });
        if (result instanceof FileError) throw result;
        return result;
    }

    /** As `read`, but a file that does not parse is passed over if it never names the SDK. */
    readManifest<Content>(dir: string, name: string, parser: Parser<Content>): Parsed<Content> | undefined {
        const file = path.resolve(dir, name);
        if (!this.has(path.dirname(file), path.basename(file))) return undefined;
        try {
            return this.read(file, parser);
        } catch (error) {
            // A file that cannot even be opened may name it, and `readBytes` then throws.
            if (!(error instanceof FileError) || (readBytes(file) && NAMES_THE_SDK.test(textOrNothing(file))))
                throw error;
            this.passedOver.push(error);
            return undefined;
        }
    }

    /** Saves parsing a file that has been parsed already. */
    remember<Content>(parser: Parser<Content>, parsed: Parsed<Content>): void {
        remembered(this.parsed, parser, () => new Map()).set(parsed.file, parsed);
    }
}
