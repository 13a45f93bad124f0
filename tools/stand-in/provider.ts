// Stands in for the gcp plugin at any version. It checks inputs as the real one does, and creates nothing.
import { appendFileSync } from "node:fs";
import * as grpc from "@grpc/grpc-js";
import { PluginInfo } from "@pulumi/pulumi/proto/plugin_pb";
import { ResourceProviderService } from "@pulumi/pulumi/proto/provider_grpc_pb";
import {
    type CheckRequest,
    CheckResponse,
    type ConfigureRequest,
    ConfigureResponse,
    type CreateRequest,
    CreateResponse,
    type DeleteRequest,
    DiffResponse,
    type UpdateRequest,
    UpdateResponse,
} from "@pulumi/pulumi/proto/provider_pb";
import { specialArchiveSig, specialAssetSig, specialSigKey } from "@pulumi/pulumi/runtime/rpc";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { type JavaScriptValue, Struct } from "google-protobuf/google/protobuf/struct_pb";
import { errorText } from "../../src/model/errors";
import { resourceNameOf } from "../../src/model/names";
import { normalizeVersion } from "../../src/model/versions";
import { Defaults, type ExtraDefaults } from "./defaults";

/** The CLI warns about a plugin that is older than the one the program asked for. */
const NEWER_THAN_ANY = "999.0.0";

const extra: ExtraDefaults = JSON.parse(process.env.STAND_IN_DEFAULTS ?? "{}");
let defaults: Defaults | undefined;

function unary<Request, Response>(respond: (request: Request) => Response): grpc.handleUnaryCall<Request, Response> {
    return (call, reply) => {
        try {
            reply(null, respond(call.request));
        } catch (error) {
            reply({ code: grpc.status.INTERNAL, details: `stand-in provider: ${errorText(error)}` });
        }
    };
}

function configure(request: ConfigureRequest): ConfigureResponse {
    const version = request.getArgs()?.toJavaScript().version;
    defaults = new Defaults(typeof version === "string" ? normalizeVersion(version) : undefined, extra);
    return new ConfigureResponse().setAcceptsecrets(true).setSupportspreview(true);
}

function check(request: CheckRequest): CheckResponse {
    if (!defaults) throw new Error("Check came before Configure");
    const [, , types = "", ...name] = request.getUrn().split("::");
    const resource = resourceNameOf(types.slice(types.lastIndexOf("$") + 1)) ?? "";
    const inputs = defaults.fill(resource, name.join("::"), request.getNews()?.toJavaScript() ?? {});
    return new CheckResponse().setInputs(Struct.fromJavaScript(inputs as Record<string, JavaScriptValue>));
}

/** The inputs, less assets and archives: a Node program's SDK throws when it is handed an empty one. */
function outputsOf(inputs: Struct | undefined): Struct {
    const outputs = new Struct();
    inputs?.getFieldsMap().forEach((value, key) => {
        const signature = value.getStructValue()?.getFieldsMap().get(specialSigKey)?.getStringValue();
        if (signature !== specialAssetSig && signature !== specialArchiveSig) outputs.getFieldsMap().set(key, value);
    });
    return outputs;
}

const server = new grpc.Server();
server.addService(ResourceProviderService, {
    getPluginInfo: unary(() => new PluginInfo().setVersion(NEWER_THAN_ANY)),
    checkConfig: unary((request: CheckRequest) => new CheckResponse().setInputs(request.getNews())),
    configure: unary(configure),
    check: unary(check),
    // An empty answer leaves the comparison to the engine.
    diff: unary(() => new DiffResponse()),
    create: unary((request: CreateRequest) =>
        new CreateResponse()
            .setId(request.getPreview() ? "" : request.getUrn())
            .setProperties(outputsOf(request.getProperties())),
    ),
    update: unary((request: UpdateRequest) => new UpdateResponse().setProperties(outputsOf(request.getNews()))),
    delete: unary((request: DeleteRequest) => {
        if (process.env.STAND_IN_DELETIONS) appendFileSync(process.env.STAND_IN_DELETIONS, `${request.getUrn()}\n`);
        return new Empty();
    }),
    cancel: unary(() => new Empty()),
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    console.log(String(port));
});
