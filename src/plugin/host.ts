// The plugin's parent process, and the only other one in its network namespace. It serves what the plugin calls,
// carries calls in through a socket file, and ends the plugin when its own standard input closes.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type NetConnectOpts, type Server } from "node:net";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import * as grpc from "@grpc/grpc-js";
import { EngineService } from "@pulumi/pulumi/proto/engine_grpc_pb";
import { type LogRequest, LogSeverity } from "@pulumi/pulumi/proto/engine_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { offlineEnvironment, stubServer } from "./isolation";

export interface HostJob {
    file: string;
    /** An empty folder, which goes when the plugin ends. */
    home: string;
    /** Where to take calls. Without it, the caller shares this network and uses the plugin's own port. */
    socket?: string | undefined;
    /** A socket file that answers in place of the stub. */
    apiSocket?: string | undefined;
    environment?: Record<string, string> | undefined;
}

function relayTo(target: NetConnectOpts): Server {
    return createServer({ noDelay: true }, (near) => {
        const far = connect({ ...target, noDelay: true });
        near.on("error", () => far.destroy()).pipe(far);
        far.on("error", () => near.destroy()).pipe(near);
    });
}

/** The plugin sends its log to the engine. Errors join what it writes to standard error. */
function serveEngine(): Promise<number> {
    const log: grpc.handleUnaryCall<LogRequest, Empty> = ({ request }, reply) => {
        if (request.getSeverity() === LogSeverity.ERROR) console.error(request.getMessage());
        reply(null, new Empty());
    };
    const server = new grpc.Server();
    server.addService(EngineService, { log });
    return promisify(server.bindAsync).call(server, "127.0.0.1:0", grpc.ServerCredentials.createInsecure());
}

const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** The plugin's file can be a script that starts the real one. */
function killWithChildren({ pid }: ChildProcess): void {
    try {
        if (pid) process.kill(HAS_PROCESS_GROUPS ? -pid : pid, "SIGKILL");
    } catch {
        // It has ended already.
    }
}

async function host({ file, home, socket, apiSocket, environment }: HostJob): Promise<void> {
    const outside = (apiSocket ? relayTo({ path: apiSocket }) : stubServer()).listen(0, "127.0.0.1");
    await once(outside, "listening");
    const stubAddress = `127.0.0.1:${(outside.address() as AddressInfo).port}`;
    const plugin = spawn(file, [`127.0.0.1:${await serveEngine()}`], {
        env: { ...environment, ...offlineEnvironment(home, stubAddress) },
        stdio: ["ignore", "pipe", "inherit"],
        detached: HAS_PROCESS_GROUPS,
    });
    const end = (): never => {
        killWithChildren(plugin);
        rmSync(home, { recursive: true, force: true, maxRetries: 3 });
        process.exit();
    };
    plugin.on("exit", end).on("error", ({ message }) => {
        console.error(message);
        end();
    });
    process.stdin.on("close", end).resume();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, end);

    const [line] = await once(createInterface(plugin.stdout), "line");
    if (!/^\d{1,5}$/.test(line)) {
        console.error("It printed something other than a port.");
        end();
    }
    if (socket) await once(relayTo({ host: "127.0.0.1", port: Number(line) }).listen(socket), "listening");
    console.log(socket ? `unix:${socket}` : `127.0.0.1:${line}`);
}

host(JSON.parse(process.argv[2] ?? ""));
