import { existsSync } from "node:fs";
import path from "node:path";
import type { MeasuredState, PluginState, SdkState, TypingsState } from "../model/facts";
import { DATA_DIR } from "./files";
import { MemoryTable } from "./memory-table";
import { Notes, readNotesFolder } from "./notes";
import { StoredTable } from "./stored-table";
import type { Table } from "./table";

/** Every source of facts about releases. */
export interface Dataset {
    readonly sdk: Table<SdkState>;
    readonly typings: Table<TypingsState>;
    readonly provider: Table<MeasuredState>;
    readonly plugin: Table<PluginState>;
    readonly notes: Notes;
}

/** A source that is not given knows nothing. */
export function datasetInMemory(sources: Partial<Dataset>): Dataset {
    return {
        sdk: new MemoryTable(),
        typings: new MemoryTable(),
        provider: new MemoryTable(),
        plugin: new MemoryTable(),
        notes: new Notes([]),
        ...sources,
    };
}

/** Everything under data/. Each part is opened on first use, and throws a DataError if it cannot be trusted. */
export class StoredDataset implements Dataset {
    private readonly opened: {
        sdk?: Table<SdkState>;
        typings?: Table<TypingsState>;
        provider?: Table<MeasuredState>;
        plugin?: Table<PluginState>;
        notes?: Notes;
    } = {};

    constructor(
        private readonly dir: string = DATA_DIR,
        private readonly keepParsed = false,
    ) {}

    get sdk(): Table<SdkState> {
        this.opened.sdk ??= new StoredTable(path.join(this.dir, "sdk"), this.keepParsed);
        return this.opened.sdk;
    }

    get typings(): Table<TypingsState> {
        this.opened.typings ??= new StoredTable(path.join(this.dir, "typings"), this.keepParsed);
        return this.opened.typings;
    }

    get provider(): Table<MeasuredState> {
        this.opened.provider ??= new StoredTable(path.join(this.dir, "provider"), this.keepParsed);
        return this.opened.provider;
    }

    /** A dataset may lack this folder. */
    get plugin(): Table<PluginState> {
        const dir = path.join(this.dir, "plugin");
        this.opened.plugin ??= existsSync(dir) ? new StoredTable(dir, this.keepParsed) : new MemoryTable();
        return this.opened.plugin;
    }

    get notes(): Notes {
        this.opened.notes ??= readNotesFolder(path.join(this.dir, "notes"));
        return this.opened.notes;
    }
}
