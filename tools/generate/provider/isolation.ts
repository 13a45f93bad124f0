// Even with a made-up token the provider calls Google's hosts and the metadata service, so it must have no network.
import { readFileSync, readlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { InputError } from "../../../src/model/errors";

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

/** Proof that this process is cut off, and the only source of a provider's environment. */
export class Sandbox {
    private constructor(
        readonly stubUrl: string,
        private readonly home: string,
    ) {}

    /** Refuses outside an empty network namespace. Starts a stub that answers 404 and forwards nothing. */
    static async enter(home: string): Promise<Sandbox> {
        const fault = process.platform === "linux" ? isolationFault(viewNetwork()) : "this is not Linux";
        if (fault) {
            throw new InputError(`The provider runs only in an empty network namespace, and this is none: ${fault}.`);
        }
        const stub = createServer((_, response) => response.writeHead(404).end());
        stub.on("connect", (_, socket) => socket.on("error", () => {}).end("HTTP/1.1 404 Not Found\r\n\r\n"));
        await new Promise<void>((resolve) => stub.listen(0, "127.0.0.1", resolve).unref());
        return new Sandbox(`http://127.0.0.1:${(stub.address() as AddressInfo).port}`, home);
    }

    /** Nothing is inherited, so no credential or default of the maintainer's reaches the provider. */
    environment(): Record<string, string> {
        return {
            HOME: this.home,
            TMPDIR: this.home,
            HTTP_PROXY: this.stubUrl,
            HTTPS_PROXY: this.stubUrl,
            GCE_METADATA_HOST: new URL(this.stubUrl).host,
            GOOGLE_APPLICATION_CREDENTIALS: path.join(this.home, "missing.json"),
        };
    }
}
