// Even with a made-up token the plugin calls Google's hosts and the metadata service. These guards keep it from both.
import { spawnSync } from "node:child_process";
import path from "node:path";

/** Config that decides what a plan looks like. The rest holds credentials and addresses, or has no part in a plan. */
const HARMLESS_CONFIG = [
    "project",
    "region",
    "zone",
    "defaultLabels",
    "addPulumiAttributionLabel",
    "pulumiAttributionLabelAdditionStrategy",
    "addTerraformAttributionLabel",
    "terraformAttributionLabelAdditionStrategy",
    "deletionPolicy",
];

/** A provider's saved config, less everything that could reach a cloud, and with a made-up token. */
export function offlineConfig(saved: Record<string, unknown>): Record<string, unknown> {
    const kept = Object.entries(saved).filter(([key]) => HARMLESS_CONFIG.includes(key));
    return { ...Object.fromEntries(kept), accessToken: "made-up" };
}

/** The plugin's whole environment. Nothing is inherited, and `home` is empty, so it finds no credentials. */
export function offlineEnvironment(home: string, stubAddress: string): Record<string, string> {
    return {
        HOME: home,
        USERPROFILE: home,
        APPDATA: home,
        TMPDIR: home,
        TEMP: home,
        HTTP_PROXY: `http://${stubAddress}`,
        HTTPS_PROXY: `http://${stubAddress}`,
        GCE_METADATA_HOST: stubAddress,
        GOOGLE_APPLICATION_CREDENTIALS: path.join(home, "missing.json"),
        PULUMI_GCP_SKIP_REGION_VALIDATION: "true",
    };
}

let prefix: string[] | undefined;

/**
 * The words that run a command in a new network namespace with only loopback. Empty where the system gives none.
 * The command also gets its own process namespace, so whatever it starts ends with it.
 */
export function namespacePrefix(): string[] {
    if (prefix) return prefix;
    const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
    const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
    const args = [...asRoot, "--net", "--pid", "--kill-child", "sh", "-c", script, "sh"];
    const works = process.platform === "linux" && spawnSync("unshare", [...args, "true"]).status === 0;
    prefix = works ? ["unshare", ...args] : [];
    return prefix;
}
