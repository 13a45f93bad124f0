// The whole command against the same Check and Diff calls on a plugin that is already running. It needs the real one.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { PROVIDER_TOKEN } from "../src/model/names";
import type { Fields } from "../src/model/values";
import { installedPlugin } from "../src/plugin/locate";
import { Plugin } from "../src/plugin/plugin";
import { ROOT } from "../tools/paths";
import { compare, millisecondsFor, type Pair } from "./measure";

const [FROM, TO] = ["8.41.1", "9.35.0"];
const CONFIG = { project: "acme", region: "us-central1" };
const TYPES: Record<string, Fields> = {
    "gcp:pubsub/topic:Topic": {},
    "gcp:storage/bucket:Bucket": { location: "EU" },
    "gcp:compute/address:Address": { region: CONFIG.region, addressType: "EXTERNAL" },
    "gcp:compute/subnetwork:Subnetwork": { network: "main", ipCidrRange: "10.0.0.0/24", region: CONFIG.region },
};

export async function measureRehearsal(scratch: string, count: number, rounds: number): Promise<Record<"ms", Pair>> {
    const file = installedPlugin(TO);
    const provider = {
        urn: `urn:pulumi:dev::bench::${PROVIDER_TOKEN}::p`,
        type: PROVIDER_TOKEN,
        id: "1",
        inputs: { ...CONFIG, version: FROM },
    };
    const kinds = Object.entries(TYPES);
    const resources = Array.from({ length: count }, (_, index) => {
        const [type = "", own] = kinds[index % kinds.length] ?? [];
        const inputs = { ...own, name: `r${index}` };
        const saved = { id: inputs.name, inputs, outputs: { ...inputs, id: inputs.name, project: CONFIG.project } };
        return { urn: `urn:pulumi:dev::bench::${type}::r${index}`, type, provider: `${provider.urn}::1`, ...saved };
    });
    const state = path.join(scratch, "rehearsed.json");
    writeFileSync(state, JSON.stringify({ version: 3, deployment: { resources: [provider, ...resources] } }));

    const command = async (): Promise<void> => {
        const args = [
            path.join(ROOT, "dist/src/cli/main.js"),
            "scan",
            state,
            "--to",
            TO,
            "--rehearse",
            "--format",
            "json",
        ];
        const { stdout } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
        const { same, update } = JSON.parse(stdout).stacks[0].rehearsal;
        if (same + update !== count) throw new Error("Not every resource was replayed just once, so the sides differ.");
    };
    const plugin = new Plugin(file, CONFIG, { needsNamespace: true });
    const bareCalls = async (some = resources): Promise<void> => {
        for (const { urn, id, inputs, outputs } of some) {
            const checked = await plugin.check(urn, inputs, inputs);
            await plugin.diff({ urn, id, outputs, oldInputs: inputs, newInputs: checked.inputs });
        }
    };
    try {
        await bareCalls(resources.slice(0, 1));
        return await compare(rounds, async (side) => ({
            ms: await millisecondsFor(side === "ours" ? command : () => bareCalls()),
        }));
    } finally {
        await plugin.stop();
    }
}
