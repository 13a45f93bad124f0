// A running provider. Calls go straight over HTTP/2: a gRPC library costs more per call than the provider does.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { type ClientHttp2Session, connect } from "node:http2";
import { createConnection } from "node:net";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { InputError } from "../../../src/model/errors";
import type { Sandbox } from "./isolation";
import { decodeReply, encodeRequest, type Method, type Reply } from "./protocol";

/** The provider died or hung during a call. */
export class ProviderCrash extends Error {}

const TIMEOUT_MS = 120_000;
const PLUGIN_ENVIRONMENT = {
    PLUGIN_PROTOCOL_VERSIONS: "5",
    // A constant of the protocol, and no secret.
    TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    // Logging and garbage collection would otherwise take most of the time.
    TF_LOG_SDK: "off",
    TF_LOG_SDK_PROTO: "off",
    TF_LOG_SDK_MUX: "off",
    TF_LOG_SDK_HELPER_SCHEMA: "off",
    TF_LOG_SDK_FRAMEWORK: "off",
    GOGC: "400",
    GODEBUG: "madvdontneed=0",
    GOMAXPROCS: "1",
};

/** A gRPC message starts with a compression flag and its length. */
const PREFIX_BYTES = 5;

export class Session {
    private readonly child: ChildProcessByStdio<null, Readable, Readable>;
    private readonly connection: Promise<ClientHttp2Session>;
    private panic = "";

    constructor(binary: string, sandbox: Sandbox) {
        const env = { ...sandbox.environment(), ...PLUGIN_ENVIRONMENT };
        this.child = spawn(binary, [], { env, stdio: ["ignore", "pipe", "pipe"] });
        this.child.stderr.on("data", (chunk: Buffer) => {
            if (chunk.includes("panic:")) this.panic = /panic:.*/.exec(chunk.toString())?.[0] ?? "";
        });
        this.connection = this.connect(binary);
    }

    private async connect(binary: string): Promise<ClientHttp2Session> {
        const greeting = await new Promise<string>((resolve) => {
            createInterface(this.child.stdout).once("line", resolve);
            this.child.once("error", (error) => resolve(error.message));
            this.child.once("close", (code, signal) => resolve(`it ended with ${signal ?? `code ${code}`}`));
            setTimeout(resolve, TIMEOUT_MS, "it printed nothing").unref();
        });
        const socket = /^1\|5\|unix\|([^|]+)\|grpc/.exec(greeting)?.[1];
        if (!socket) throw new InputError(`${binary} did not start as a Terraform provider of protocol 5: ${greeting}`);
        const options = { createConnection: () => createConnection(socket), maxSessionMemory: 200 };
        // Each call reports its own failure.
        return connect("http://localhost", options).on("error", () => {});
    }

    async call(method: Method, request: object): Promise<Reply> {
        const connection = await this.connection;
        const message = encodeRequest(method, request);
        const prefix = Buffer.alloc(PREFIX_BYTES);
        prefix.writeUInt32BE(message.length, 1);
        return new Promise((resolve, reject) => {
            const fail = () => reject(new ProviderCrash(`${method} got no answer. ${this.panic}`.trim()));
            if (connection.destroyed || connection.closed) return fail();
            const stream = connection.request({
                ":method": "POST",
                ":path": `/tfplugin5.Provider/${method}`,
                "content-type": "application/grpc",
                te: "trailers",
            });
            const timer = setTimeout(() => this.stop(), TIMEOUT_MS);
            const chunks: Buffer[] = [];
            stream.on("data", (chunk: Buffer) => chunks.push(chunk));
            stream.on("error", () => {});
            stream.on("close", () => {
                clearTimeout(timer);
                const body = Buffer.concat(chunks);
                if (body.length < PREFIX_BYTES || body.length !== PREFIX_BYTES + body.readUInt32BE(1)) return fail();
                resolve(decodeReply(method, body.subarray(PREFIX_BYTES)));
            });
            stream.end(Buffer.concat([prefix, message]));
        });
    }

    stop(): void {
        this.child.kill("SIGKILL");
    }
}
