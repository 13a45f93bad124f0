import path from "node:path";
import type { SdkState } from "../../src/model/facts";
import { readWheel } from "../../src/readers/sdk/wheel/read-wheel";
import { TableWriter } from "./table-writer";

export interface Destination {
    dataDir: string;
    log(line: string): void;
}

/** Adds local wheels. All are read before anything is written, so one bad file changes nothing. */
export async function addWheels({ dataDir, log }: Destination, files: string[]): Promise<void> {
    const sdk = new TableWriter<SdkState>(path.join(dataDir, "sdk"));
    for (const [index, file] of files.entries()) {
        const { release, snapshot } = await readWheel(file);
        sdk.add(release, snapshot);
        log(`[${index + 1}/${files.length}] ${release.version}: ${snapshot.size} resources`);
    }
    sdk.save();
}
