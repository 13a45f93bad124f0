import path from "node:path";
import { DATA_DIR } from "./files";
import type { MeasuredState, SdkState, TypingsState } from "./format";
import { Notes } from "./notes";
import { Table } from "./table";

/** Everything under data/. Each part is opened on first use, and throws a DataError if it cannot be trusted. */
export class Dataset {
    private readonly opened: {
        sdk?: Table<SdkState>;
        typings?: Table<TypingsState>;
        provider?: Table<MeasuredState>;
        notes?: Notes;
    } = {};

    constructor(
        private readonly dir: string = DATA_DIR,
        private readonly keepParsed = false,
    ) {}

    get sdk(): Table<SdkState> {
        this.opened.sdk ??= new Table(path.join(this.dir, "sdk"), this.keepParsed);
        return this.opened.sdk;
    }

    get typings(): Table<TypingsState> {
        this.opened.typings ??= new Table(path.join(this.dir, "typings"), this.keepParsed);
        return this.opened.typings;
    }

    get provider(): Table<MeasuredState> {
        this.opened.provider ??= new Table(path.join(this.dir, "provider"), this.keepParsed);
        return this.opened.provider;
    }

    get notes(): Notes {
        this.opened.notes ??= new Notes(path.join(this.dir, "notes"));
        return this.opened.notes;
    }
}
