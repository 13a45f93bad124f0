// A program that speaks a plugin's protocol, and does what each resource's `act` input tells it to.
const { mkdirSync, writeFileSync } = require("node:fs");
const http = require("node:http");
const { networkInterfaces } = require("node:os");
const path = require("node:path");
const { isDeepStrictEqual } = require("node:util");
const grpc = require("@grpc/grpc-js");
const { EngineClient } = require("@pulumi/pulumi/proto/engine_grpc_pb");
const { LogRequest, LogSeverity } = require("@pulumi/pulumi/proto/engine_pb");
const { PluginInfo } = require("@pulumi/pulumi/proto/plugin_pb");
const { ResourceProviderService } = require("@pulumi/pulumi/proto/provider_grpc_pb");
const pb = require("@pulumi/pulumi/proto/provider_pb");
const { Struct } = require("google-protobuf/google/protobuf/struct_pb");

/** Writes an executable in `dir` that runs this plugin, and gives its path. An `old` one has no `location` and obeys only `oldAct`. */
function writeScriptedPlugin(dir, { old = false, version = /-v([\d.]+)$/.exec(dir)?.[1] ?? "9.0.0" } = {}) {
    const file = path.join(dir, "pulumi-resource-gcp");
    writeFileSync(file, `#!/bin/sh\nexec '${process.execPath}' '${__filename}' "$@" ${version} ${old ? "old" : ""}\n`, {
        mode: 0o755,
    });
    return file;
}

/** A Pulumi home that has these plugins: the options of each, by version. */
function homeWith(plugins) {
    const home = require("./scratch").scratchDir();
    for (const [version, options] of Object.entries(plugins)) {
        const dir = path.join(home, "plugins", `resource-gcp-v${version}`);
        mkdirSync(dir, { recursive: true });
        writeScriptedPlugin(dir, options);
    }
    return home;
}

function serve(engineAddress, version, old) {
    const engine = new EngineClient(engineAddress, grpc.credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
    let config;
    const askStub = () => new Promise((done) => http.get(process.env.HTTP_PROXY, (reply) => done(reply.statusCode)));

    async function check({ request }, reply) {
        const news = request.getNews().toJavaScript();
        const answer = (inputs) => reply(null, new pb.CheckResponse().setInputs(Struct.fromJavaScript(inputs)));
        switch (old ? news.oldAct : news.act) {
            case "hang":
                return;
            case "crash": {
                const log = new LogRequest().setSeverity(LogSeverity.ERROR).setMessage("last words");
                return engine.log(log, () => process.exit(2));
            }
            case "error":
                return reply({ code: grpc.status.UNKNOWN, details: `bad value ${news.value}` });
            case "refuse": {
                const failure = new pb.CheckFailure().setProperty("value").setReason("no good");
                return reply(null, new pb.CheckResponse().setFailuresList([failure]));
            }
            case "quote": {
                const failure = new pb.CheckFailure().setReason(
                    `"${news.value}" is no good for "message_storage_policy.0.x"`,
                );
                return reply(null, new pb.CheckResponse().setFailuresList([failure]));
            }
            case "add-labels":
                return answer({ ...news, labels: { added: "true" } });
            case "look": {
                const interfaces = Object.keys(networkInterfaces());
                return answer({ config, env: { ...process.env }, interfaces, stubStatus: await askStub() });
            }
            default:
                return answer(old ? news : { location: "global", ...news });
        }
    }

    /** It replaces on `location` and `zone`, and then also lists `selfLink`, as the real one lists what is computed. */
    function diff({ request }, reply) {
        const [olds, asked] = [request.getOlds().toJavaScript(), request.getNews().toJavaScript()];
        if (asked.onDiff === "hang") return;
        if (asked.onDiff === "crash") process.exit(2);
        if (asked.onDiff === "nothing") return reply(null, new pb.DiffResponse());
        if (asked.onDiff) return reply({ code: grpc.status.UNKNOWN, details: asked.onDiff });
        const news = config.zone ? { zone: config.zone, ...asked } : asked;
        const ignored = request.getIgnorechangesList();
        const changed = Object.keys(news).filter(
            (key) => key !== "__defaults" && !ignored.includes(key) && !isDeepStrictEqual(news[key], olds[key]),
        );
        const replaces = (key) => ["location", "zone", "selfLink"].includes(key);
        if (changed.some(replaces) && olds.selfLink) changed.push("selfLink");
        const response = new pb.DiffResponse().setChanges(pb.DiffResponse.DiffChanges.DIFF_NONE);
        for (const key of changed) {
            const kind = pb.PropertyDiff.Kind[replaces(key) ? "UPDATE_REPLACE" : "UPDATE"];
            response.setChanges(pb.DiffResponse.DiffChanges.DIFF_SOME);
            response.getDetaileddiffMap().set(key, new pb.PropertyDiff().setKind(kind));
        }
        reply(null, response);
    }

    const server = new grpc.Server();
    server.addService(ResourceProviderService, {
        getPluginInfo: (_, reply) => reply(null, new PluginInfo().setVersion(version)),
        checkConfig: ({ request }, reply) => reply(null, new pb.CheckResponse().setInputs(request.getNews())),
        configure({ request }, reply) {
            config = request.getArgs().toJavaScript();
            reply(null, new pb.ConfigureResponse());
        },
        check,
        diff,
        // A rehearsal must never make one of these calls.
        ...Object.fromEntries(
            ["create", "read", "update", "delete", "invoke", "call"].map((name) => [name, () => process.exit(3)]),
        ),
    });
    server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (_, port) => console.log(`${port}`));
}

if (require.main === module) serve(...process.argv.slice(2));
module.exports = { homeWith, writeScriptedPlugin };
