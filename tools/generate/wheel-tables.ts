import path from "node:path";
import type { WheelReading } from "../../src/dataset/sdk/wheel/read-wheel";
import type { SdkState } from "../../src/model/facts";
import type { PythonState } from "../../src/model/program-facts";
import { TableWriter } from "./table-writer";

/** The three folders of a dataset that one reading of a wheel fills. */
export class WheelTables {
    readonly sdk: TableWriter<SdkState>;
    private readonly functions: TableWriter<SdkState>;
    private readonly python: TableWriter<PythonState>;

    constructor(dataDir: string) {
        this.sdk = new TableWriter(path.join(dataDir, "sdk"));
        this.functions = new TableWriter(path.join(dataDir, "functions"));
        this.python = new TableWriter(path.join(dataDir, "python"));
    }

    has(version: string): boolean {
        return [this.sdk, this.functions, this.python].every((table) => table.release(version));
    }

    add({ release, snapshot, functions, python }: WheelReading): void {
        this.sdk.add(release, snapshot);
        this.functions.add(release, functions);
        this.python.add(release, python);
    }

    /** data/sdk lists the releases for everything else, so it is written last. */
    save(): void {
        for (const table of [this.functions, this.python, this.sdk]) table.save();
    }
}
