// Even with a made-up token the plugin calls Google's hosts and the metadata service. These guards keep it from both.
import { spawnSync } from "node:child_process";
import { createServer, type Server } from "node:http";
import path from "node:path";
import { InputError } from "../model/errors";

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

/** Where the plugin's proxies and its metadata host point. It answers 404, and forwards nothing. */
export function stubServer(): Server {
    return createServer((_, response) => response.writeHead(404).end()).on("connect", (_, socket) =>
        socket.on("error", () => {}).end("HTTP/1.1 404 Not Found\r\n\r\n"),
    );
}

let hasNamespaces: boolean | undefined;

/**
 * The words that run a command in a new network namespace with only loopback. Empty where the system gives none.
 * With `ownProcesses` it gets a process namespace too, so whatever it starts ends with it.
 */
export function namespacePrefix({ ownProcesses = true } = {}): string[] {
    const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
    const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
    const args = (pid: boolean): string[] => [
        ...asRoot,
        "--net",
        ...(pid ? ["--pid", "--kill-child"] : []),
        "sh",
        "-c",
        script,
        "sh",
    ];
    hasNamespaces ??= process.platform === "linux" && spawnSync("unshare", [...args(true), "true"]).status === 0;
    return hasNamespaces ? ["unshare", ...args(ownProcesses)] : [];
}

/** For the maintainers' tools, which never run a provider without a namespace. */
export function requireNamespace(): void {
    if (namespacePrefix().length > 0) return;
    throw new InputError(
        "The plugin must run in a network namespace. That needs Linux with `unshare` and `ip`, " +
            "as root or with user namespaces enabled.",
    );
}
