import path from "node:path";
import { remembered } from "../model/collections";
import { sha256 } from "../model/digest";
import type { TableIndex, Timeline } from "../model/facts";
import { serviceOf } from "../model/names";
import { DataError, readDataFile, readVersionedFile } from "./files";
import { type History, Table } from "./table";

/** The index's digest of itself, so that a damaged list of releases or services is noticed too. */
export function indexDigest({ releases, services }: Partial<TableIndex>): string {
    return sha256(JSON.stringify([releases, services]));
}

/** By resource, then by path. */
type ServiceFile<State> = Record<string, Record<string, Timeline<State>>>;

/** One generated source under data/: an index, and one file per service that is read on first use. */
export class StoredTable<State> extends Table<State> {
    readonly index: TableIndex;
    readonly versions: readonly string[];
    private readonly services = new Map<string, ServiceFile<State>>();
    private readonly histories = new Map<string, History<State> | undefined>();

    constructor(private readonly dir: string) {
        super();
        const file = path.join(dir, "index.json");
        const index = readVersionedFile<TableIndex & { digest: string }>(file);
        if (index.digest !== indexDigest(index)) throw new DataError(file, "is damaged (its digest does not match)");
        this.index = index as TableIndex;
        this.versions = this.index.releases.map((release) => release.version);
    }

    history(resource: string): History<State> | undefined {
        return remembered(this.histories, resource, () => {
            const service = this.service(serviceOf(resource));
            return Object.hasOwn(service, resource) ? new Map(Object.entries(service[resource] ?? {})) : undefined;
        });
    }

    resources(): string[] {
        return Object.keys(this.index.services).flatMap((service) => this.resourcesIn(service));
    }

    override resourcesIn(service: string): string[] {
        return Object.keys(this.service(service));
    }

    service(name: string): ServiceFile<State> {
        if (!Object.hasOwn(this.index.services, name)) return {};
        return remembered(this.services, name, () => {
            const file = path.join(this.dir, `${name}.json`);
            const bytes = readDataFile(file);
            if (!this.index.services[name]?.includes(sha256(bytes))) {
                throw new DataError(file, "is damaged (its digest does not match the index)");
            }
            return JSON.parse(bytes.toString());
        });
    }
}
