// The real CLI with the real gcp plugins, which reach only a fake API. It runs only in an empty network namespace.
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { CustomResource } from "@pulumi/pulumi";
import { parse, stringify } from "yaml";
import { InputError } from "../../src/model/errors";
import { offlineEnvironment } from "../../src/plugin/isolation";
import { cachedPlugin } from "../../src/plugin/locate";
import { requireIsolation } from "../generate/provider/isolation";
import { proxyFor } from "../verify-plugin/api-server";
import type { FakeApi } from "../verify-plugin/fake-api";
import { CONFIG } from "../verify-plugin/samples";
import { Sandbox } from "./sandbox";

/** A resource of any type, for a program that has no SDK of the version that it asks for. */
export class AnyResource extends CustomResource {}

/** The plugins come from Pulumi's cache. */
export async function sandboxWithPlugins(versions: string[], api: FakeApi): Promise<Sandbox> {
    requireIsolation();
    const { proxy, environment } = proxyFor(api);
    await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
    const sandbox = await Sandbox.create();
    const address = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    Object.assign(sandbox.env, offlineEnvironment(sandbox.dir, address), environment);
    const config = Object.entries({ ...CONFIG, accessToken: "made-up" }).map(([key, value]) => [
        `gcp:${key}`,
        { value },
    ]);
    await sandbox.setConfig(Object.fromEntries(config));

    // Without the stand-in provider, the engine and the pack both look in the cache.
    rmSync(path.join(sandbox.dir, "plugins", "pulumi-resource-gcp"));
    const projectFile = path.join(sandbox.workDir, "Pulumi.yaml");
    const project = parse(readFileSync(projectFile, "utf8"));
    writeFileSync(projectFile, stringify({ ...project, plugins: { ...project.plugins, providers: [] } }));
    for (const version of versions) {
        const file = cachedPlugin(version);
        if (!file) throw new InputError(`Run \`pulumi plugin install resource gcp ${version}\` first.`);
        const dir = path.join(sandbox.dir, "home", "plugins", `resource-gcp-v${version}`);
        mkdirSync(dir, { recursive: true });
        symlinkSync(file, path.join(dir, path.basename(file)));
    }
    return sandbox;
}
