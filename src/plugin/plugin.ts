// The client of the real pulumi-gcp plugin: it configures one offline, and asks it to Check and to Diff.
import type { PluginInfo } from "@pulumi/pulumi/proto/plugin_pb";
import * as pb from "@pulumi/pulumi/proto/provider_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { InputError } from "../model/errors";
import type { Fields } from "../model/values";
import { normalizeVersion } from "../model/versions";
import { offlineConfig } from "./isolation";
import { type LaunchOptions, PluginFault, PluginProcess, type Send } from "./process";
import { inPlainText, toStruct } from "./wire";

/** The file is a plugin, but not the release that was asked for. */
export class WrongPlugin extends InputError {}

export interface Failure {
    /** Often empty: most failures name their input only in the reason. */
    path: string;
    /** The plugin's own text, which can quote values. */
    reason: string;
}

export interface CheckedInputs {
    /** With the provider's defaults filled in. */
    inputs: Fields;
    failures: Failure[];
}

/** A resource as state holds it. */
export interface Saved {
    urn: string;
    id: string;
    inputs: Fields;
    outputs: Fields;
    ignoreChanges?: readonly string[] | undefined;
}

interface DiffQuestion {
    urn: string;
    id: string;
    outputs: Fields;
    oldInputs: Fields;
    /** From `check`. */
    newInputs: Fields;
    ignoreChanges?: readonly string[] | undefined;
}

/** Paths are the plugin's own, with list indices and map keys: `disks[0].type`. */
export type Plan = { kind: "same" } | { kind: "update" | "replace"; paths: string[] };

const PROVIDER_URN = "urn:pulumi:stack::project::pulumi:providers:gcp::default";
/** It makes automatic names repeatable. */
const RANDOM_SEED = new Uint8Array(32).fill(1);
const { ADD_REPLACE, DELETE_REPLACE, UPDATE_REPLACE } = pb.PropertyDiff.Kind;
const { DIFF_NONE, DIFF_UNKNOWN } = pb.DiffResponse.DiffChanges;

/** Starts on the first call, and again after a crash or a hang. Calls reject as `PluginProcess.call` does. */
export class Plugin {
    private current:
        | { process: PluginProcess; ready: Promise<void>; config?: Fields; configured?: Promise<void> }
        | undefined;
    private isClosed = false;

    /**
     * `config` is a provider's inputs in plain text, of which only the harmless part is sent. Replace it only while no
     * call is under way.
     */
    constructor(
        readonly file: string,
        public config: Fields,
        private readonly options: LaunchOptions = {},
    ) {}

    async check(urn: string, oldInputs: Fields, newInputs: Fields): Promise<CheckedInputs> {
        const request = new pb.CheckRequest()
            .setUrn(urn)
            .setOlds(toStruct(oldInputs))
            .setNews(toStruct(newInputs))
            .setRandomseed(RANDOM_SEED);
        const reply = await this.call<pb.CheckResponse>((client, done) => client.check(request, done));
        return {
            inputs: reply.getInputs()?.toJavaScript() ?? {},
            failures: reply.getFailuresList().map((one) => ({ path: one.getProperty(), reason: one.getReason() })),
        };
    }

    async diff({ urn, id, outputs, oldInputs, newInputs, ignoreChanges }: DiffQuestion): Promise<Plan> {
        const request = new pb.DiffRequest()
            .setUrn(urn)
            .setId(id)
            .setOlds(toStruct(outputs))
            .setOldInputs(toStruct(oldInputs))
            .setNews(toStruct(newInputs))
            .setIgnorechangesList([...(ignoreChanges ?? [])]);
        return planOf(await this.call<pb.DiffResponse>((client, done) => client.diff(request, done)));
    }

    /** Ends the process. A later call starts another. */
    async stop(): Promise<void> {
        await this.current?.process.stop();
    }

    /** Ends the process for good. */
    close(): Promise<void> {
        this.isClosed = true;
        return this.stop();
    }

    protected async call<Reply>(send: Send<Reply>): Promise<Reply> {
        if (this.isClosed) throw new PluginFault("hang", "");
        if (!this.current?.process.isRunning) {
            const process = new PluginProcess(this.file, this.options);
            this.current = { process, ready: verifyVersion(process, this.file, this.options.version) };
        }
        const { current, config } = this;
        if (current.config !== config) {
            current.config = config;
            current.configured = current.ready.then(() => configure(current.process, offlineConfig(config)));
        }
        await current.configured;
        return current.process.call(send);
    }
}

/** Anything else that speaks the protocol would seem to clear every resource. */
async function verifyVersion(process: PluginProcess, file: string, version: string | undefined): Promise<void> {
    if (!version) return;
    const info = await process.call<PluginInfo>((client, done) => client.getPluginInfo(new Empty(), done));
    if (normalizeVersion(info.getVersion()) === version) return;
    await process.stop();
    throw new WrongPlugin(`${file} is not the gcp plugin ${version}: it reports ${JSON.stringify(info.getVersion())}.`);
}

async function configure(process: PluginProcess, config: Fields): Promise<void> {
    const check = new pb.CheckRequest().setUrn(PROVIDER_URN).setOlds(toStruct({})).setNews(toStruct(config));
    const checked = await process.call<pb.CheckResponse>((client, done) => client.checkConfig(check, done));
    const reasons = checked.getFailuresList().map((failure) => failure.getReason());
    if (reasons.length > 0) throw new PluginFault("error", reasons.join("\n"));

    const request = new pb.ConfigureRequest()
        .setArgs(checked.getInputs())
        .setAcceptsecrets(true)
        .setAcceptresources(true)
        .setSendsOldInputs(true);
    // Older plugins read their config from these variables, and newer ones from the arguments.
    for (const [key, value] of Object.entries(checked.getInputs()?.toJavaScript() ?? {})) {
        request.getVariablesMap().set(`gcp:config:${key}`, plainText(value));
    }
    await process.call((client, done) => client.configure(request, done));
}

function plainText(wrapped: unknown): string {
    const { value } = inPlainText({ value: wrapped });
    return typeof value === "string" ? value : JSON.stringify(value);
}

function planOf(reply: pb.DiffResponse): Plan {
    const changed: string[] = [];
    const replaced: string[] = [];
    reply.getDetaileddiffMap().forEach((diff, path) => {
        ([ADD_REPLACE, DELETE_REPLACE, UPDATE_REPLACE].includes(diff.getKind()) ? replaced : changed).push(path);
    });
    // The detailed paths are exact. Where a plugin gives none, its top-level keys stand in.
    const replaces = replaced.length > 0 ? replaced : reply.getReplacesList();
    if (replaces.length > 0) return { kind: "replace", paths: replaces.toSorted() };
    if (reply.getChanges() === DIFF_UNKNOWN) throw new PluginFault("error", "It did not plan the resource.");
    if (reply.getChanges() === DIFF_NONE) return { kind: "same" };
    return { kind: "update", paths: (changed.length > 0 ? changed : reply.getDiffsList()).toSorted() };
}
