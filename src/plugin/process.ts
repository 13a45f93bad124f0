// One running plugin, cut off from every network, and the calls to it.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { credentials, type ServiceError, status } from "@grpc/grpc-js";
import { ResourceProviderClient } from "@pulumi/pulumi/proto/provider_grpc_pb";
import { InputError } from "../model/errors";
import type { HostJob } from "./host";
import { namespacePrefix, requireNamespace } from "./isolation";

export interface LaunchOptions extends Pick<HostJob, "apiSocket" | "environment"> {
    /** The release that the plugin must report. */
    version?: string;
    /** Refuse to run where the system gives no network namespace. */
    needsNamespace?: boolean;
    /** For the start, and for each call. */
    timeoutMs?: number;
    /** Where the relative paths of assets start. */
    cwd?: string | undefined;
}

/** A call got no answer. `detail` is the plugin's own text, which can quote values; the message never does. */
export class PluginFault extends Error {
    constructor(
        readonly kind: "error" | "crash" | "hang",
        readonly detail: string,
    ) {
        super({ error: "The plugin gave an error.", crash: "The plugin crashed.", hang: "The plugin hung." }[kind]);
    }
}

type Done<Reply> = (error: ServiceError | null, reply: Reply) => void;
export type Send<Reply> = (client: ResourceProviderClient, done: Done<Reply>) => void;

const TIMEOUT_MS = 60_000;
const LOG_CHARACTERS_KEPT = 16_000;
const CHANNEL = { "grpc.enable_http_proxy": 0, "grpc.enable_retries": 0, "grpc.max_receive_message_length": -1 };

export class PluginProcess {
    /** False once it has crashed, hung or been stopped. */
    isRunning = true;
    private readonly host: ChildProcessWithoutNullStreams;
    private readonly ended: Promise<void>;
    private readonly client: Promise<ResourceProviderClient>;
    private readonly timeoutMs: number;
    private log = "";

    constructor(file: string, { needsNamespace, timeoutMs, cwd, apiSocket, environment }: LaunchOptions = {}) {
        if (needsNamespace) requireNamespace();
        const prefix = namespacePrefix();
        const home = mkdtempSync(path.join(tmpdir(), "gcp-plugin-"));
        const socket = prefix.length > 0 ? path.join(home, "calls") : undefined;
        const job: HostJob = { file, home, socket, apiSocket, environment };
        const [command = "", ...args] = [...prefix, process.execPath, path.join(__dirname, "host.js")];
        this.timeoutMs = timeoutMs ?? TIMEOUT_MS;
        // The engine kills a pack's whole process group. Outside it, the host lives to end the plugin and clean up.
        const detached = process.platform !== "win32";
        this.host = spawn(command, [...args, JSON.stringify(job)], { cwd, detached, env: { PATH: process.env.PATH } });
        this.host.stdin.on("error", () => {});
        this.host.stderr.on("data", (chunk: Buffer) => {
            this.log = (this.log + chunk).slice(-LOG_CHARACTERS_KEPT);
        });
        this.host.on("error", ({ message }) => {
            this.log = message;
        });
        this.ended = new Promise<void>((resolve) => this.host.on("close", resolve)).then(() => {
            this.isRunning = false;
            rmSync(home, { recursive: true, force: true });
        });
        this.client = this.connect(file);
    }

    /** Rejects with a PluginFault, or with an InputError if the file does not start as a plugin. */
    async call<Reply>(send: Send<Reply>): Promise<Reply> {
        const client = await this.client;
        if (!this.isRunning) throw new PluginFault("crash", this.log);
        return new Promise((resolve, reject) => {
            const giveUp = (kind: "crash" | "hang"): Promise<void> =>
                this.stop().then(() => reject(new PluginFault(kind, this.log)));
            const timer = setTimeout(giveUp, this.timeoutMs, "hang");
            send(client, (error, reply) => {
                clearTimeout(timer);
                if (!error) resolve(reply);
                else if (error.code === status.UNAVAILABLE || !this.isRunning) giveUp("crash");
                else reject(new PluginFault("error", error.details));
            });
        });
    }

    /** Resolves once the plugin is gone. */
    async stop(): Promise<void> {
        this.isRunning = false;
        this.host.stdin.end();
        await this.ended;
        await this.client.then(
            (client) => client.close(),
            () => {},
        );
    }

    private async connect(file: string): Promise<ResourceProviderClient> {
        const timer = setTimeout(() => this.host.stdin.end(), this.timeoutMs);
        const printed = new Promise<string>((resolve) => createInterface(this.host.stdout).once("line", resolve));
        const address = await Promise.race([printed, this.ended]);
        clearTimeout(timer);
        // It has seen no config yet, so its text holds nothing of the user's.
        const cause = this.log.trim().split("\n")[0] || "It printed no port.";
        if (!address) throw new InputError(`${file} did not start as a Pulumi plugin. ${cause}`);
        return new ResourceProviderClient(address, credentials.createInsecure(), CHANNEL);
    }
}
