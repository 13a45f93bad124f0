// Serves the fake API as the plugin's proxy, on a socket file. It forwards nothing.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { InputError } from "../../src/model/errors";
import { isFields, parseJson } from "../../src/model/values";
import type { LaunchOptions } from "../../src/plugin/process";
import type { FakeApi } from "./fake-api";
import { CONFIG } from "./samples";

const HOSTS = ["*.googleapis.com", `*.${CONFIG.region}.rep.googleapis.com`];

let made: { dir: string; key: string; cert: string } | undefined;
let served = 0;

/** For this run, and trusted only by the plugins that it starts. */
function certificate(): NonNullable<typeof made> {
    if (made) return made;
    const dir = mkdtempSync(path.join(tmpdir(), "fake-api-"));
    process.once("exit", () => rmSync(dir, { recursive: true, force: true }));
    const [key, cert] = [path.join(dir, "key.pem"), path.join(dir, "cert.pem")];
    const { error, status, stderr } = spawnSync("openssl", [
        ..."req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=fake".split(" "),
        ...["-addext", `subjectAltName=${HOSTS.map((host) => `DNS:${host}`)}`, "-keyout", key, "-out", cert],
    ]);
    if (status !== 0) throw new InputError(`openssl could not make a certificate: ${error?.message ?? stderr}`);
    made = { dir, key, cert };
    return made;
}

/** Gives the options that point a plugin at it. */
export function serve(api: FakeApi): Pick<LaunchOptions, "apiSocket" | "environment"> {
    const apiSocket = path.join(certificate().dir, `api-${served++}`);
    const { proxy, environment } = proxyFor(api);
    proxy.listen(apiSocket).unref();
    return { apiSocket, environment };
}

/** A plugin needs `environment` to trust it. */
export function proxyFor(api: FakeApi): { proxy: Server; environment: Record<string, string> } {
    const { key, cert } = certificate();
    const listener: RequestListener = async (request, response) => {
        const body = parseJson(await text(request).catch(() => ""), {});
        const url = new URL(request.url ?? "", `https://${request.headers.host}`);
        const [code, reply] = api.answer({ method: request.method ?? "", url, body: isFields(body) ? body : {} });
        response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(reply));
    };
    const secure = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, listener);
    const proxy = createServer((_, response) => response.writeHead(404).end()).on("connect", (_, socket) => {
        socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
        secure.emit("connection", socket);
    });
    return { proxy, environment: { SSL_CERT_FILE: cert } };
}
