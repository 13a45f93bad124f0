// A bump's real preview on the real plugin, with this pack and with an empty one. It runs in an empty network namespace.
import { InputError } from "../src/model/errors";
import { PROVIDER_TOKEN } from "../src/model/names";
import type { Fields } from "../src/model/values";
import { AnyResource, sandboxWithPlugins } from "../tools/cli/real-plugins";
import type { Sandbox } from "../tools/cli/sandbox";
import { runIsolated } from "../tools/generate/provider/isolation";
import { runMain } from "../tools/main";
import { FakeApi } from "../tools/verify-plugin/fake-api";
import { CONFIG } from "../tools/verify-plugin/samples";
import { compare, millisecondsFor, type Pair } from "./measure";
import type { Packs } from "./pack";

const [FROM, TO] = ["8.41.1", "9.35.0"];
const LABELS = { team: "web" };
const TYPES: [string, Fields][] = [
    ["gcp:pubsub/topic:Topic", { labels: LABELS }],
    ["gcp:storage/bucket:Bucket", { location: "EU", labels: LABELS }],
    ["gcp:compute/address:Address", { region: CONFIG.region, addressType: "EXTERNAL", labels: LABELS }],
    ["gcp:compute/subnetwork:Subnetwork", { network: "main", ipCidrRange: "10.0.0.0/24", region: CONFIG.region }],
];

interface Job {
    packs: Packs;
    count: number;
    rounds: number;
}

/** It needs both plugins in Pulumi's cache. */
export function measureBump(packs: Packs, count: number, rounds: number): Record<"ms", Pair> {
    const job: Job = { packs, count, rounds };
    const command = [process.execPath, __filename, JSON.stringify(job)];
    const { status, stdout } = runIsolated(command, { stdio: ["ignore", "pipe", "inherit"] });
    if (status !== 0) throw new InputError("The bump's previews failed.");
    return JSON.parse(String(stdout));
}

async function measure({ packs, count, rounds }: Job): Promise<Record<"ms", Pair>> {
    const resources = Array.from({ length: count }, (_, index) => {
        const [type = "", own] = TYPES[index % TYPES.length] ?? [];
        return { type, name: `resource-${index}`, inputs: { ...own, name: `resource-${index}` } };
    });
    const program = async (): Promise<void> => {
        for (const { type, name, inputs } of resources) new AnyResource(type, name, inputs, { version: TO });
    };
    const sandbox = await sandboxWithPlugins([FROM, TO], new FakeApi());
    // A stack has no state to add to until its first deploy.
    await sandbox.up({ program: async () => {} });
    await importState(sandbox, resources);
    return compare(rounds, async (side) => ({
        ms: await millisecondsFor(async () => {
            const { ok, output } = await sandbox.preview({ program, pack: packs[side] });
            const isFair = ok && !/plugin-unanswered|state-unreadable|to replace/.test(output);
            if (!isFair) throw new Error(`The plugin did not keep every resource:\n${output.slice(-2000)}`);
        }),
    }));
}

/** As if the old plugin had deployed them, with their merged labels encrypted. */
async function importState(
    sandbox: Sandbox,
    resources: { type: string; name: string; inputs: Fields }[],
): Promise<void> {
    const urnOf = (type: string, name: string): string => `urn:pulumi:dev::sandbox::${type}::${name}`;
    const providerUrn = urnOf(PROVIDER_TOKEN, `default_${FROM.replaceAll(".", "_")}`);
    const config = { ...CONFIG, version: FROM };
    const merged = {
        "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
        plaintext: JSON.stringify(LABELS),
    };
    const state = JSON.parse((await sandbox.pulumi(["stack", "export", "--stack", "dev"])).output);
    state.deployment.resources = [
        { urn: providerUrn, type: PROVIDER_TOKEN, custom: true, id: "1", inputs: config, outputs: config },
        ...resources.map(({ type, name, inputs }) => {
            const labels = inputs.labels ? { effectiveLabels: merged, pulumiLabels: merged } : {};
            const outputs = { ...inputs, ...labels, id: name, project: CONFIG.project };
            return {
                urn: urnOf(type, name),
                type,
                custom: true,
                id: name,
                provider: `${providerUrn}::1`,
                inputs,
                outputs,
            };
        }),
    ];
    const file = sandbox.writeJson("state.json", state);
    const { ok, output } = await sandbox.pulumi(["stack", "import", "--stack", "dev", "--file", file]);
    if (!ok) throw new Error(output);
}

if (require.main === module) {
    runMain(async () => {
        console.log(JSON.stringify(await measure(JSON.parse(process.argv[2] ?? ""))));
        return true;
    });
}
