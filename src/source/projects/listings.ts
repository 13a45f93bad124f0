import { type Dirent, readdirSync } from "node:fs";
import { remembered } from "../../model/collections";

/** Lists each folder once, though it is searched for projects, sources, manifests and stack files in turn. */
export class Listings {
    private readonly known = new Map<string, ReadonlyMap<string, Dirent>>();

    /** In the order of their names. Throws where the folder cannot be listed. */
    entriesOf(dir: string): ReadonlyMap<string, Dirent> {
        return remembered(this.known, dir, () => {
            const entries = readdirSync(dir, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
            return new Map(entries.map((entry) => [entry.name, entry]));
        });
    }
}
