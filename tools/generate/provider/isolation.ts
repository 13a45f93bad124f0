// For tools that run a provider in their own network: they start in an empty namespace, and check that they are in one.
import { type SpawnSyncOptions, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readlinkSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { InputError } from "../../../src/model/errors";
import { namespacePrefix, offlineEnvironment, requireNamespace, stubServer } from "../../../src/plugin/isolation";

export interface NetworkView {
    /** Interfaces that are up and have an address. */
    interfaces: string[];
    /** TCP and UDP sockets: something that listens on loopback could forward. */
    sockets: number;
    sharedWithParent: boolean;
}

/** Why the provider may not run in such a network, or undefined if it may. */
export function isolationFault({ interfaces, sockets, sharedWithParent }: NetworkView): string | undefined {
    const others = interfaces.filter((name) => name !== "lo");
    if (others.length > 0) return `it has the interface ${others.join(", ")}`;
    if (sharedWithParent) return "it shares its network with the process that started it";
    if (sockets > 0) return "other programs have sockets in it";
    return interfaces.length === 0 ? "its loopback is down" : undefined;
}

function viewNetwork(): NetworkView {
    const socketsIn = (table: string) =>
        attempt(() => readFileSync(`/proc/self/net/${table}`, "utf8").trim().split("\n").length - 1) ?? 0;
    // From a new user namespace the parent's link cannot be read; the other two checks still hold.
    const parent = attempt(() => readlinkSync(`/proc/${process.ppid}/ns/net`));
    return {
        interfaces: Object.keys(networkInterfaces()),
        sockets: ["tcp", "tcp6", "udp", "udp6"].reduce((sum, table) => sum + socketsIn(table), 0),
        sharedWithParent: parent === readlinkSync("/proc/self/ns/net"),
    };
}

function attempt<Result>(read: () => Result): Result | undefined {
    try {
        return read();
    } catch {
        return undefined;
    }
}

/** Throws unless this process has only loopback. Sockets are not counted by default: the caller may have its own. */
export function requireIsolation(
    view = (): NetworkView => ({ ...viewNetwork(), sockets: 0, sharedWithParent: false }),
): void {
    const fault = process.platform === "linux" ? isolationFault(view()) : "this is not Linux";
    if (fault)
        throw new InputError(`The provider runs only in an empty network namespace, and this is none: ${fault}.`);
}

/** Proof that this process is cut off, and the only source of a provider's environment. */
export class Sandbox {
    private constructor(
        readonly stubUrl: string,
        private readonly home: string,
    ) {}

    /** Refuses outside an empty network namespace. Starts a stub that answers 404 and forwards nothing. */
    static async enter(home: string): Promise<Sandbox> {
        requireIsolation(viewNetwork);
        const stub = stubServer().listen(0, "127.0.0.1").unref();
        await once(stub, "listening");
        return new Sandbox(`http://127.0.0.1:${(stub.address() as AddressInfo).port}`, home);
    }

    /** Nothing is inherited, so no credential or default of the maintainer's reaches the provider. */
    environment(): Record<string, string> {
        return offlineEnvironment(this.home, new URL(this.stubUrl).host);
    }
}

/** Runs a command in a new network namespace that has only loopback. */
export function runIsolated(command: string[], options: SpawnSyncOptions): SpawnSyncReturns<string | Buffer> {
    requireNamespace();
    const [file = "", ...args] = [...namespacePrefix({ ownProcesses: false }), ...command];
    return spawnSync(file, args, options);
}
