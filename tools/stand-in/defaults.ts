import path from "node:path";
import { specialSecretSig, specialSigKey } from "@pulumi/pulumi/runtime/rpc";
import { DATA_DIR } from "../../src/dataset/files";
import { StoredTable } from "../../src/dataset/stored-table";
import type { MeasuredState, Scalar, SdkState } from "../../src/model/facts";
import { joinPath, leafOf, parentOf } from "../../src/model/paths";
import { isBefore } from "../../src/model/versions";

/** Resource name (`storage.Bucket`), then dotted path, then the value to fill in. */
export type ExtraDefaults = Record<string, Record<string, Scalar>>;

/** From this release on, the provider leaves out a default of `false`, `0` or `""`. */
const ZERO_DEFAULTS_DROPPED = "9.21.0";

/** The path of an object, then each of its keys that has a default. */
type DefaultsByParent = Map<string, [key: string, value: Scalar][]>;

/** Fills in defaults as the real provider's Check does at one version. */
export class Defaults {
    private readonly sdk = new StoredTable<SdkState>(path.join(DATA_DIR, "sdk"));
    private readonly measured = new StoredTable<MeasuredState>(path.join(DATA_DIR, "provider"));
    private readonly known = new Map<string, { byParent: DefaultsByParent; autoNamed: boolean }>();

    constructor(
        private readonly version: string | undefined,
        private readonly extra: ExtraDefaults,
    ) {}

    /** `inputs` with the defaults added, and listed under `__defaults` in every object. */
    fill(resource: string, logicalName: string, inputs: unknown): unknown {
        const { byParent, autoNamed } = this.of(resource);
        const named: DefaultsByParent = new Map(byParent);
        if (autoNamed) named.set("", [...(byParent.get("") ?? []), ["name", `${logicalName}-0a1b2c3`]]);
        return fillValue(inputs, "", named);
    }

    private of(resource: string): { byParent: DefaultsByParent; autoNamed: boolean } {
        const known = this.known.get(resource);
        if (known) return known;
        const version = this.version ?? this.sdk.versions.at(-1) ?? "";
        const declared = this.sdk.at(resource, version);
        const values = new Map<string, Scalar>();
        for (const [key, { default: value }] of this.measured.at(resource, version)) {
            if (value === undefined || value === null || declared.get(key)?.deprecated) continue;
            if (value || isBefore(version, ZERO_DEFAULTS_DROPPED)) values.set(key, value);
        }
        for (const [key, value] of Object.entries(this.extra[resource] ?? {})) values.set(key, value);

        const byParent: DefaultsByParent = new Map();
        for (const [key, value] of values) {
            byParent.set(parentOf(key), [...(byParent.get(parentOf(key)) ?? []), [leafOf(key), value]]);
        }
        const name = declared.get("name");
        const found = { byParent, autoNamed: name?.input === "string" && !name.required && !values.has("name") };
        this.known.set(resource, found);
        return found;
    }
}

function fillValue(value: unknown, at: string, defaults: DefaultsByParent): unknown {
    if (Array.isArray(value)) return value.map((item) => fillValue(item, at, defaults));
    if (typeof value !== "object" || value === null) return value;
    const object = value as Record<string, unknown>;
    if (object[specialSigKey] === specialSecretSig) return { ...object, value: fillValue(object.value, at, defaults) };
    // Assets, archives and resource references.
    if (specialSigKey in object) return object;

    const typed = Object.entries(object).map(([key, item]) => [key, fillValue(item, joinPath(at, key), defaults)]);
    const filled = (defaults.get(at) ?? []).filter(([key]) => (object[key] ?? null) === null);
    return Object.fromEntries([...typed, ...filled, ["__defaults", filled.map(([key]) => key).sort()]]);
}
