// The few messages of Terraform's plugin protocol 5 that the probe uses, with only the fields that it reads or writes.
import { Root } from "protobufjs";

/** Each field is `[number, type]`; `[]` after the type repeats it. */
const MESSAGES: Record<string, Record<string, [number, string]>> = {
    Empty: {},
    Packed: { msgpack: [1, "bytes"] },
    Step: { name: [1, "string"] },
    Route: { steps: [1, "Step[]"] },
    Diagnostic: { severity: [1, "int32"], summary: [2, "string"], detail: [3, "string"] },
    Attribute: {
        name: [1, "string"],
        type: [2, "string"],
        required: [4, "bool"],
        optional: [5, "bool"],
        computed: [6, "bool"],
        deprecated: [9, "bool"],
    },
    Nested: { name: [1, "string"], block: [2, "Block"], nesting: [3, "int32"], min: [4, "int32"], max: [5, "int32"] },
    Block: { attributes: [2, "Attribute[]"], nested: [3, "Nested[]"] },
    Schema: { version: [1, "int32"], block: [2, "Block"] },
    NamedSchema: { name: [1, "string"], schema: [2, "Schema"] },
    SchemaReply: { provider: [1, "Schema"], resources: [2, "NamedSchema[]"], diagnostics: [4, "Diagnostic[]"] },
    Verdict: { diagnostics: [1, "Diagnostic[]"] },
    Configure: { terraformVersion: [1, "string"], config: [2, "Packed"] },
    Prepare: { config: [1, "Packed"] },
    ValueReply: { value: [1, "Packed"], diagnostics: [2, "Diagnostic[]"] },
    Abilities: { writeOnly: [1, "bool"] },
    Validate: { type: [1, "string"], config: [2, "Packed"], abilities: [3, "Abilities"] },
    RawState: { json: [1, "string"] },
    Upgrade: { type: [1, "string"], version: [2, "int32"], state: [3, "RawState"] },
    Plan: { type: [1, "string"], prior: [2, "Packed"], proposed: [3, "Packed"], config: [4, "Packed"] },
    PlanReply: { value: [1, "Packed"], replace: [2, "Route[]"], diagnostics: [4, "Diagnostic[]"], legacy: [5, "bool"] },
};

const METHODS = {
    GetSchema: ["Empty", "SchemaReply"],
    Configure: ["Configure", "Verdict"],
    PrepareProviderConfig: ["Prepare", "ValueReply"],
    ValidateResourceTypeConfig: ["Validate", "Verdict"],
    UpgradeResourceState: ["Upgrade", "ValueReply"],
    PlanResourceChange: ["Plan", "PlanReply"],
} as const;
export type Method = keyof typeof METHODS;

export const SEVERITY_ERROR = 1;

export interface WireBlock {
    attributes: {
        name: string;
        type: string;
        required: boolean;
        optional: boolean;
        computed: boolean;
        deprecated: boolean;
    }[];
    nested: { name: string; block: WireBlock; nesting: number; min: number; max: number }[];
}

export interface WireSchema {
    version: number;
    block: WireBlock;
}

/** Every reply in one shape. A method fills in only the fields of its own message. */
export interface Reply {
    diagnostics: { severity: number; summary: string; detail: string }[];
    provider: WireSchema;
    resources: { name: string; schema: WireSchema }[];
    value: { msgpack: Uint8Array } | null;
    replace: { steps: { name: string }[] }[];
    legacy: boolean;
}

const root = new Root();
for (const [message, fields] of Object.entries(MESSAGES)) {
    const described = Object.entries(fields).map(([name, [id, type]]) => [
        name,
        type.endsWith("[]") ? { id, type: type.slice(0, -2), rule: "repeated" } : { id, type },
    ]);
    root.addJSON({ [message]: { fields: Object.fromEntries(described) } });
}

export function encodeRequest(method: Method, request: object): Uint8Array {
    return root.lookupType(METHODS[method][0]).encode(request).finish();
}

export function decodeReply(method: Method, bytes: Uint8Array): Reply {
    return root.lookupType(METHODS[method][1]).decode(bytes) as unknown as Reply;
}
