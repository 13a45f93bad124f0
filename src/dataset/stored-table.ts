import path from "node:path";
import { sha256 } from "../model/digest";
import type { TableIndex, Timeline } from "../model/facts";
import { serviceOf } from "../model/names";
import { DataError, readDataFile, readVersionedFile } from "./files";
import { type History, Table } from "./table";

/** The index's digest of itself, so that a damaged list of releases or services is noticed too. */
export function indexDigest({ releases, services }: Partial<TableIndex>): string {
    return sha256(JSON.stringify([releases, services]));
}

/** One generated source under data/: an index, and one file per service that is read on first use. */
export class StoredTable<State> extends Table<State> {
    readonly index: TableIndex;
    readonly versions: readonly string[];
    private readonly files = new Map<string, Buffer>();
    private readonly histories = new Map<string, History<State> | undefined>();

    /** The pack keeps only the last resource parsed, to save memory. A scan meets each on many versions. */
    constructor(
        private readonly dir: string,
        private readonly keepParsed = false,
    ) {
        super();
        const file = path.join(dir, "index.json");
        const index = readVersionedFile<TableIndex & { digest: string }>(file);
        if (index.digest !== indexDigest(index)) throw new DataError(file, "is damaged (its digest does not match)");
        this.index = index as TableIndex;
        this.versions = this.index.releases.map((release) => release.version);
    }

    /** Parses only this resource's lines: a stack uses a small part of each service. */
    history(resource: string): History<State> | undefined {
        if (!this.histories.has(resource)) {
            if (!this.keepParsed) this.histories.clear();
            this.histories.set(resource, this.parse(resource));
        }
        return this.histories.get(resource);
    }

    private parse(resource: string): History<State> | undefined {
        const bytes = this.file(serviceOf(resource));
        const heading = `\n${JSON.stringify(resource)}:`;
        const start = bytes?.indexOf(heading) ?? -1;
        if (!bytes || start < 0) return undefined;
        const text = bytes.toString("utf8", start + heading.length, bytes.indexOf("\n}", start) + 2);
        return new Map(Object.entries(JSON.parse(text)));
    }

    /** Every resource of a service. */
    service(name: string): Record<string, Record<string, Timeline<State>>> {
        return JSON.parse(this.text(name));
    }

    text(service: string): string {
        return this.file(service)?.toString() ?? "{}";
    }

    resources(): string[] {
        return Object.keys(this.index.services).flatMap((name) => Object.keys(this.service(name)));
    }

    private file(service: string): Buffer | undefined {
        if (!Object.hasOwn(this.index.services, service)) return undefined;
        let bytes = this.files.get(service);
        if (!bytes) {
            const file = path.join(this.dir, `${service}.json`);
            bytes = readDataFile(file);
            if (!this.index.services[service]?.includes(sha256(bytes))) {
                throw new DataError(file, "is damaged (its digest does not match the index)");
            }
            this.files.set(service, bytes);
        }
        return bytes;
    }
}
