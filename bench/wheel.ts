import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import path from "node:path";
import JSZip from "jszip";
import { StoredDataset } from "../src/dataset/dataset";
import { DATA_DIR } from "../src/dataset/files";
import { addWheels } from "../tools/generate/add-wheels";
import { pip } from "../tools/generate/registries";
import { compare, millisecondsFor, type Pair } from "./measure";

/** Indexing is the whole job: read the newest wheel, merge it into a copy of the real dataset, and save that. */
export function measureWheel(scratch: string, rounds: number): Promise<Record<"ms", Pair>> {
    const wheel = pip.download(new StoredDataset().sdk.versions.at(-1) ?? "");
    const inflateAll = async (): Promise<void> => {
        const zip = await JSZip.loadAsync(readFileSync(wheel));
        for (const entry of Object.values(zip.files)) await entry.async("nodebuffer");
    };
    return compare(rounds, async (side) => {
        if (side === "baseline") return { ms: await millisecondsFor(inflateAll) };
        const dataDir = mkdtempSync(path.join(scratch, "data-"));
        for (const table of ["sdk", "functions", "python"]) {
            cpSync(path.join(DATA_DIR, table), path.join(dataDir, table), { recursive: true });
        }
        return { ms: await millisecondsFor(() => addWheels({ dataDir, log: () => {} }, [wheel])) };
    });
}
