// Starts a pack and talks to it as the engine does, without the CLI's cost.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { credentials } from "@grpc/grpc-js";
import { AnalyzerClient } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import * as pb from "@pulumi/pulumi/proto/analyzer_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { type JavaScriptValue, Struct } from "google-protobuf/google/protobuf/struct_pb";
import { shortName } from "../src/model/urns";
import { DEFAULTS_KEY, type Fields } from "../src/model/values";

export interface CheckedResource {
    urn: string;
    type: string;
    /** As the provider's Check returns them. An empty `__defaults` can be left out. */
    inputs: Fields;
    version: string;
}

export interface Diagnostic {
    policy: string;
    message: string;
}

/** A resource's two requests, built ahead so that a benchmark times only the calls. */
export interface Requests {
    remediate: pb.AnalyzeRequest;
    analyze: pb.AnalyzeRequest;
}

export function requestsFor({ urn, type, inputs, version }: CheckedResource): Requests {
    const request = (properties: Fields): pb.AnalyzeRequest =>
        new pb.AnalyzeRequest()
            .setType(type)
            .setUrn(urn)
            .setName(shortName(urn))
            .setProperties(toStruct(properties))
            .setOptions(new pb.AnalyzerResourceOptions())
            .setProvider(new pb.AnalyzerProviderResource().setProperties(toStruct({ project: "acme", version })));
    const stripped = JSON.parse(JSON.stringify(inputs, (key, value) => (key === DEFAULTS_KEY ? undefined : value)));
    return { remediate: request({ [DEFAULTS_KEY]: [], ...inputs }), analyze: request(stripped) };
}

function toStruct(fields: Fields): Struct {
    return Struct.fromJavaScript(fields as Record<string, JavaScriptValue>);
}

export class RunningPack {
    private constructor(
        readonly child: ChildProcess,
        private readonly client: AnalyzerClient,
    ) {
        process.once("exit", this.stop);
    }

    static async start(dir: string, env: NodeJS.ProcessEnv = {}): Promise<RunningPack> {
        const runner = require.resolve("@pulumi/pulumi/cmd/run-policy-pack");
        const child = spawn(process.execPath, [runner, "no-engine", "."], {
            cwd: dir,
            env: { ...process.env, GCP_UPGRADE_TARGET: "", ...env },
            stdio: ["ignore", "pipe", "inherit"],
        });
        const [port] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
        if (!Buffer.isBuffer(port)) throw new Error(`The pack in ${dir} exited with ${port}.`);
        const address = `127.0.0.1:${String(port).trim()}`;
        const client = new AnalyzerClient(address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
        return new RunningPack(child, client);
    }

    readonly stop = (): void => {
        process.off("exit", this.stop);
        this.client.close();
        this.child.kill("SIGKILL");
    };

    info(): Promise<pb.AnalyzerInfo> {
        return this.call("getAnalyzerInfo", new Empty());
    }

    /** Each policy keeps its default level, unless `levels` names it. */
    async configure(settings: Fields, levels: Record<string, pb.EnforcementLevel> = {}): Promise<void> {
        const request = new pb.ConfigureAnalyzerRequest();
        for (const policy of (await this.info()).getPoliciesList()) {
            const config = new pb.PolicyConfig()
                .setEnforcementlevel(levels[policy.getName()] ?? policy.getEnforcementlevel())
                .setProperties(toStruct(policy.getName() === "settings" ? settings : {}));
            request.getPolicyconfigMap().set(policy.getName(), config);
        }
        await this.call("configure", request);
    }

    async check({ remediate, analyze }: Requests): Promise<{ diagnostics: Diagnostic[]; remediations: number }> {
        const remediated = await this.call<pb.RemediateResponse>("remediate", remediate);
        const analyzed = await this.call<pb.AnalyzeResponse>("analyze", analyze);
        return {
            diagnostics: analyzed
                .getDiagnosticsList()
                .map((one) => ({ policy: one.getPolicyname(), message: one.getMessage() })),
            remediations: remediated.getRemediationsList().length,
        };
    }

    private call<Reply>(
        method: "getAnalyzerInfo" | "configure" | "remediate" | "analyze",
        request: unknown,
    ): Promise<Reply> {
        const send = this.client[method] as (request: unknown, done: (error: unknown, reply: unknown) => void) => void;
        return promisify(send).call(this.client, request) as Promise<Reply>;
    }
}
