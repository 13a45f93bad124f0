import { existsSync } from "node:fs";
import path from "node:path";
import { remembered } from "../model/collections";
import type { MeasuredState, PluginState, SchemaVersions, SdkState, TypingsState } from "../model/facts";
import { DATA_DIR, readVersionedFile } from "./files";
import { MemoryTable } from "./memory-table";
import { Notes, readNotesFolder } from "./notes";
import { StoredTable } from "./stored-table";
import type { Table } from "./table";

export const SCHEMA_VERSIONS_FILE = "schema-versions.json";

/** Every source of facts about releases. */
export interface Dataset {
    readonly sdk: Table<SdkState>;
    readonly typings: Table<TypingsState>;
    readonly provider: Table<MeasuredState>;
    readonly plugin: Table<PluginState>;
    readonly notes: Notes;
    readonly schemaVersions: SchemaVersions;
}

/** A source that is not given is empty. */
export function datasetInMemory(sources: Partial<Dataset>): Dataset {
    return {
        sdk: new MemoryTable(),
        typings: new MemoryTable(),
        provider: new MemoryTable(),
        plugin: new MemoryTable(),
        notes: new Notes([]),
        schemaVersions: {},
        ...sources,
    };
}

/** Everything under data/. Each part is opened on first use, and throws a DataError if it is damaged. */
export class StoredDataset implements Dataset {
    private readonly opened = new Map<string, unknown>();

    constructor(private readonly dir: string = DATA_DIR) {}

    get sdk(): Table<SdkState> {
        return this.open("sdk", (dir) => new StoredTable(dir));
    }

    get typings(): Table<TypingsState> {
        return this.open("typings", (dir) => new StoredTable(dir));
    }

    get provider(): Table<MeasuredState> {
        return this.open("provider", (dir) => new StoredTable(dir));
    }

    get notes(): Notes {
        return this.open("notes", readNotesFolder);
    }

    // A dataset that was stored by an earlier release can lack these two.
    get plugin(): Table<PluginState> {
        return this.open("plugin", (dir) => (existsSync(dir) ? new StoredTable(dir) : new MemoryTable()));
    }

    get schemaVersions(): SchemaVersions {
        return this.open(SCHEMA_VERSIONS_FILE, (file) =>
            existsSync(file) ? (readVersionedFile<{ resources: SchemaVersions }>(file).resources ?? {}) : {},
        );
    }

    private open<Part>(name: string, read: (location: string) => Part): Part {
        return remembered(this.opened, name, () => read(path.join(this.dir, name))) as Part;
    }
}
