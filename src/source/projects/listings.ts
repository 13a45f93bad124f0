import { type Dirent, readdirSync } from "node:fs";
import path from "node:path";
import { memoized, remembered } from "../../model/collections";

/** Lists each folder once, though it is searched for projects, sources, manifests and stack files in turn. */
export class Listings {
    private readonly known = new Map<string, ReadonlyMap<string, Dirent>>();

    private readonly listable = new Map<string, ReadonlyMap<string, Dirent> | undefined>();

    /** `dir` and the folders above it, up to the top of its repository. */
    readonly upwardsFrom = memoized((dir: string): string[] => {
        const parent = path.dirname(dir);
        return [dir, ...(parent === dir || this.has(dir, ".git") ? [] : this.upwardsFrom(parent))];
    });

    /** In the order of their names. Throws where the folder cannot be listed. */
    entriesOf(dir: string): ReadonlyMap<string, Dirent> {
        return remembered(this.known, dir, () => {
            const entries = readdirSync(dir, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
            return new Map(entries.map((entry) => [entry.name, entry]));
        });
    }

    /** Undefined for a folder that is missing or cannot be listed. */
    tryEntriesOf(dir: string): ReadonlyMap<string, Dirent> | undefined {
        return remembered(this.listable, dir, () => {
            // Most candidates for an import do not exist, and a parent's listing says so without an exception.
            const parent = path.dirname(dir);
            if (parent !== dir && this.tryEntriesOf(parent)?.has(path.basename(dir)) === false) return undefined;
            try {
                return this.entriesOf(dir);
            } catch {
                return undefined;
            }
        });
    }

    has(dir: string, name: string): boolean {
        return !!this.tryEntriesOf(dir)?.has(name);
    }
}
