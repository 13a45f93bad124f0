// One binary's readings as one pulumi-gcp release of data/provider.
import type { CrossFieldRules, MeasuredState, Snapshot } from "../../../src/model/facts";
import { PROVIDER } from "../../../src/model/names";
import { parentOf } from "../../../src/model/paths";
import { matchPaths, matchResources, type SdkResource } from "./names";
import type { Facts, Readings } from "./readings";
import { type Field, inputsOf } from "./schema";
import { keyOf } from "./upgrades";

export interface Mapped {
    snapshot: Snapshot<MeasuredState>;
    counts: Record<string, number>;
}

/** `upgrades` holds the upgrade plans' answers; `earlier` is the release before, which stands in where there is none. */
export function toSnapshot(
    readings: Pick<Readings, "schemas" | "of">,
    declarations: ReadonlyMap<string, SdkResource>,
    upgrades: ReadonlyMap<string, boolean | null>,
    earlier?: Snapshot<MeasuredState>,
): Mapped {
    const sdk = new Map([...declarations].filter(([, paths]) => !paths.get("")?.renamedTo));
    const types = new Map(Object.entries(readings.schemas ?? {}).map(([type, { fields }]) => [type, fields]));
    const matches = matchResources(types, sdk);
    const snapshot: Snapshot<MeasuredState> = new Map();
    const counts = {
        resources: matches.size,
        unmappedResources: types.size - new Set(matches.values()).size,
        sdkOnlyResources: sdk.size - matches.size,
        crashedResources: 0,
        inputs: 0,
        unmappedInputs: 0,
        unmeasuredDefaults: 0,
        unmeasuredReplacement: 0,
        unmeasuredRules: 0,
        unmeasuredUpgrades: [...upgrades.values()].filter((answer) => answer === null).length,
    };
    for (const [resource, type] of matches) {
        const declared = sdk.get(resource) ?? new Map();
        const inputs = inputsOf(types.get(type) ?? []);
        const paths = matchPaths(types.get(type) ?? [], declared);
        const { facts, crashed } = readings.of(type);
        const states = new Map<string, MeasuredState>([["", resource === PROVIDER ? {} : { terraform: type }]]);
        for (const [path, pulumiPath] of paths) {
            const field = inputs.get(path) as Field;
            const found = facts.get(path) ?? {};
            const parent = inputs.get(parentOf(path));
            const { input, required } = declared.get(pulumiPath) ?? {};
            const before = earlier?.get(resource)?.get(pulumiPath);
            // The fields of an attribute have no flags in the schema, and a block is never marked as computed.
            const inAttribute = parent !== undefined && !parent.block;
            const open = found.open ?? ((field.block || inAttribute) && !required && before?.computed);
            const state: MeasuredState = {
                ...(input?.startsWith("list<") && limitsOf(field, found)),
                computed: field.computed || open || undefined,
                required: inAttribute ? required : field.required,
                default: found.default,
                replaces: found.replaces,
                allowed: found.allowed,
                rejectedPrefixes: found.rejectedPrefixes,
                rules: found.rules && translateRules(found.rules, paths),
            };
            const replaced = upgrades.get(keyOf({ type, path })) ?? stillReplaces(state, before);
            if (replaced) state.upgradeReplaces = true;
            if (state.required) delete state.default;
            states.set(pulumiPath, state);
            if (!state.rules) counts.unmeasuredRules++;
            if (field.fields || resource === PROVIDER) continue;
            if (!state.required && state.default === undefined) counts.unmeasuredDefaults++;
            if (state.replaces === undefined) counts.unmeasuredReplacement++;
        }
        mirrorConflicts(states);
        snapshot.set(resource, states);
        counts.crashedResources += Number(crashed);
        counts.inputs += paths.size;
        counts.unmappedInputs += inputs.size - paths.size;
    }
    return { snapshot, counts };
}

/** Limits only matter where Pulumi has a list, and a minimum of one only repeats `required`. */
function limitsOf(field: Field, facts: Facts): MeasuredState {
    const minItems = field.minItems ?? facts.minItems ?? 0;
    return {
        unordered: field.shape === "set" || undefined,
        minItems: minItems > 1 ? minItems : undefined,
        maxItems: field.maxItems ?? facts.maxItems,
    };
}

/** A path that Pulumi lacks can never be set, so it drops out. */
function translateRules(rules: CrossFieldRules, paths: ReadonlyMap<string, string>): CrossFieldRules {
    const translated = Object.entries(rules as Record<string, string[]>).map(
        ([rule, others]) => [rule, others.flatMap((other) => paths.get(other) ?? []).sort()] as const,
    );
    return Object.fromEntries(translated.filter(([, others]) => others.length > 0));
}

/** A conflict binds both inputs, whichever declares it. Otherwise declaring it twice would look like a new rule. */
function mirrorConflicts(states: ReadonlyMap<string, MeasuredState>): void {
    for (const [path, { rules }] of states) {
        for (const other of rules?.conflictsWith ?? []) {
            const theirs = states.get(other)?.rules;
            if (theirs) theirs.conflictsWith = [...new Set([...(theirs.conflictsWith ?? []), path])].sort();
        }
    }
}

/** An upgrade that skips the release where a default changed meets the same replacement. */
function stillReplaces(now: MeasuredState, before: MeasuredState | undefined): boolean {
    return before?.upgradeReplaces === true && now.default === before.default;
}
