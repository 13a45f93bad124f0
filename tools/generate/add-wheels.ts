import { readWheel } from "../../src/dataset/sdk/wheel/read-wheel";
import { WheelTables } from "./wheel-tables";

export interface Destination {
    dataDir: string;
    log(line: string): void;
}

/** Adds local wheels. All are read before anything is written, so one bad file changes nothing. */
export async function addWheels({ dataDir, log }: Destination, files: string[]): Promise<void> {
    const tables = new WheelTables(dataDir);
    for (const [index, file] of files.entries()) {
        const reading = await readWheel(file);
        tables.add(reading);
        const { release, snapshot, functions } = reading;
        log(
            `[${index + 1}/${files.length}] ${release.version}: ${snapshot.size} resources, ${functions.size} functions`,
        );
    }
    tables.save();
}
