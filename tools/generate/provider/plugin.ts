import { decode, Encoder } from "@msgpack/msgpack";
import { InputError } from "../../../src/model/errors";
import { PROVIDER } from "../../../src/model/names";
import type { Sandbox } from "./isolation";
import { type Method, type Reply, SEVERITY_ERROR } from "./protocol";
import { MARKER } from "./samples";
import { type Field, type ResourceSchema, readSchema } from "./schema";
import { Session } from "./session";
import { absent, type Value, type Values } from "./values";

export interface Plan {
    errors: string[];
    planned: Values;
    /** Paths that force a replacement, without indices. */
    replace: string[];
    /** False for a plugin-framework resource. */
    legacy: boolean;
}

/** What the measurements ask of a provider. */
export interface Oracle {
    validate(type: string, config: Values): Promise<string[]>;
    plan(type: string, config: Values, prior?: Values, proposed?: Values): Promise<Plan>;
    upgrade(type: string, version: number, state: Values): Promise<Values | undefined>;
}

const encoder = new Encoder();
const pack = (value: Value) => ({ msgpack: encoder.encode(value) });
const unpack = ({ value }: Reply) => (value?.msgpack.length ? (decode(value.msgpack) as Values | null) : null);

function errorsOf({ diagnostics }: Reply): string[] {
    return diagnostics
        .filter(({ severity }) => severity === SEVERITY_ERROR)
        .map(({ summary, detail }) => `${summary}\n${detail}`.trim());
}

/** One provider binary, started on first use. */
export class Plugin implements Oracle {
    private session?: Session;
    private configured?: Promise<void>;

    constructor(
        private readonly binary: string,
        private readonly sandbox: Sandbox,
        /** The fields of the provider's own config, if they are known already. */
        private settings?: Field[],
    ) {}

    /** By Terraform type, with the provider's own config under `Provider`. */
    async schemas(): Promise<Record<string, ResourceSchema>> {
        const reply = await this.call("GetSchema", {});
        const [error] = errorsOf(reply);
        if (error) throw new InputError(`${this.binary} gave no schema: ${error}`);
        const provider = readSchema(reply.provider);
        this.settings = provider.fields;
        const resources = reply.resources.toSorted((a, b) => (a.name < b.name ? -1 : 1));
        return { [PROVIDER]: provider, ...Object.fromEntries(resources.map((it) => [it.name, readSchema(it.schema)])) };
    }

    async validate(type: string, config: Values): Promise<string[]> {
        const method = type === PROVIDER ? "PrepareProviderConfig" : "ValidateResourceTypeConfig";
        return errorsOf(await this.call(method, { type, config: pack(config), abilities: { writeOnly: true } }));
    }

    async plan(type: string, config: Values, prior?: Values, proposed?: Values): Promise<Plan> {
        await this.configure();
        const packed = pack(config);
        const request = {
            type,
            config: packed,
            prior: pack(prior ?? null),
            proposed: proposed ? pack(proposed) : packed,
        };
        const reply = await this.call("PlanResourceChange", request);
        const replace = reply.replace.map(({ steps }) => steps.flatMap(({ name }) => name || []).join("."));
        return { errors: errorsOf(reply), planned: unpack(reply) ?? {}, replace, legacy: reply.legacy };
    }

    async upgrade(type: string, version: number, state: Values): Promise<Values | undefined> {
        await this.configure();
        const reply = await this.call("UpgradeResourceState", {
            type,
            version,
            state: { json: JSON.stringify(state) },
        });
        return errorsOf(reply).length > 0 ? undefined : (unpack(reply) ?? undefined);
    }

    stop(): void {
        this.session?.stop();
        this.session = undefined;
        this.configured = undefined;
    }

    private configure(): Promise<void> {
        this.configured ??= this.sendSettings();
        return this.configured;
    }

    private async sendSettings(): Promise<void> {
        if (!this.settings) await this.schemas();
        const fixed: Values = {
            access_token: MARKER,
            project: `${MARKER}-project`,
            region: `${MARKER}-region1`,
            zone: `${MARKER}-region1-a`,
        };
        const settingOf = (field: Field) =>
            field.name.endsWith("_custom_endpoint")
                ? `${this.sandbox.stubUrl}/v1/`
                : (fixed[field.name] ?? absent(field));
        const config = Object.fromEntries((this.settings ?? []).map((field) => [field.name, settingOf(field)]));
        const [error] = errorsOf(await this.call("Configure", { terraformVersion: "1.11.0", config: pack(config) }));
        if (error) throw new InputError(`${this.binary} refused the probe's provider config: ${error}`);
    }

    /** After a crash every call fails, until `stop` makes way for a new process. */
    private call(method: Method, request: object): Promise<Reply> {
        this.session ??= new Session(this.binary, this.sandbox);
        return this.session.call(method, request);
    }
}
