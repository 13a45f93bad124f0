// Stack exports and self-managed checkpoints.

import { InputError } from "../model/errors";
import { PROVIDER_TOKEN } from "../model/names";
import { isInLibrary } from "../model/position";
import { stackNameOf } from "../model/urns";
import type { SavedResource, Stack } from "../model/use";
import { type Fields, fieldOf, isFields } from "../model/values";
import { providerVersion } from "./provider-version";

const STATE_VERSIONS = [3, 4];

/** One entry of `resources`. Only the keys that decide what is checked are validated. */
interface StateEntry extends Fields {
    urn: string;
    type: string;
    inputs?: Fields | null;
}

export function toStack(document: unknown): Stack {
    const entries = entriesOf(document);
    const providers = new Map<unknown, { urn: string; version: string | undefined; config: unknown }>();
    // A provider that waits to be deleted can still serve resources, and shares its URN with its replacement.
    for (const entry of entries) {
        if (entry.type !== PROVIDER_TOKEN) continue;
        providers.set(`${entry.urn}::${textOf(entry.id)}`, {
            urn: entry.urn,
            version: ownVersion(entry),
            config: entry.inputs ?? {},
        });
    }
    const versionOf = (entry: StateEntry): string | undefined => {
        if (entry.type === PROVIDER_TOKEN) return ownVersion(entry);
        const known = providers.get(entry.provider)?.version;
        return known ?? providerVersion(undefined, textOf(entry.provider)?.split("::").at(-2) ?? "");
    };
    const live = entries.filter((entry) => entry.delete !== true);
    const resources: SavedResource[] = [];
    for (const entry of live.filter(isOfGcp)) {
        const provider = providers.get(entry.provider);
        resources.push({
            urn: entry.urn,
            id: textOf(entry.id),
            type: entry.type,
            version: versionOf(entry),
            inputs: entry.inputs,
            savedInputs: entry.inputs,
            outputs: entry.outputs,
            providerConfig: entry.type === PROVIDER_TOKEN ? entry.inputs : provider?.config,
            neighbours: resources,
            defaultsKnown: true,
            ignoreChanges: textsOf(entry.ignoreChanges),
            replaceOnChanges: textsOf(entry.replaceOnChanges),
            isRead: entry.external === true,
            providerUrn: provider?.urn,
            created: textOf(entry.created),
            modified: textOf(entry.modified),
            position: sourcePositionOf(entry),
        });
    }
    return {
        name: stackNameOf(entries[0]?.urn ?? ""),
        resources,
        dependentsOf: (urns) => findDependents(urns.size > 0 ? live : [], urns),
    };
}

function entriesOf(document: unknown): StateEntry[] {
    const checkpoint = fieldOf(document, "checkpoint");
    const deployment = isFields(checkpoint) ? (fieldOf(checkpoint, "latest") ?? null) : fieldOf(document, "deployment");
    const version = fieldOf(document, "version");
    if (typeof version !== "number" || !isDeployment(deployment) || !isCheckpoint(checkpoint)) {
        throw new InputError("it is not a Pulumi stack export or checkpoint (make one with `pulumi stack export`)");
    }
    if (!STATE_VERSIONS.includes(version)) {
        throw new InputError(`it has state version ${version}, and only ${STATE_VERSIONS.join(" and ")} can be read`);
    }
    const entries = fieldOf(deployment, "resources") ?? [];
    if (!Array.isArray(entries)) throw new InputError("its `resources` is not a list");
    const bad = entries.findIndex((entry) => problemWith(entry));
    if (bad >= 0) throw new InputError(`its \`resources[${bad}]\` ${problemWith(entries[bad])}`);
    return withPending(entries, fieldOf(deployment, "pending_operations") ?? []);
}

/** An interrupted deploy leaves the program's newest inputs here, and a half-made resource nowhere else. */
function withPending(saved: StateEntry[], operations: unknown): StateEntry[] {
    if (!Array.isArray(operations)) throw new InputError("its `pending_operations` is not a list");
    for (const [index, operation] of operations.entries()) {
        if (fieldOf(operation, "type") === "deleting") continue;
        const resource = fieldOf(operation, "resource");
        const problem = problemWith(resource);
        if (problem) throw new InputError(`the resource of its \`pending_operations[${index}]\` ${problem}`);
        const pending = resource as StateEntry;
        const known = saved.find((entry) => entry.urn === pending.urn && entry.delete !== true);
        if (!known) saved.push({ ...pending, outputs: undefined });
        else if (known.type !== PROVIDER_TOKEN) known.inputs = pending.inputs ?? known.inputs ?? null;
    }
    return saved;
}

/** Resources can be missing, but some other object under the same key must not pass for an empty stack. */
function isDeployment(value: unknown): boolean {
    return value === null || isEmptyOrHas(value, ["manifest", "resources"]);
}

function isCheckpoint(value: unknown): boolean {
    return value === undefined || isEmptyOrHas(value, ["stack", "latest"]);
}

function isEmptyOrHas(value: unknown, keys: string[]): boolean {
    return isFields(value) && (Object.keys(value).length === 0 || keys.some((key) => Object.hasOwn(value, key)));
}

function problemWith(entry: unknown): string | undefined {
    if (!isFields(entry)) return "is not an object";
    if (typeof entry.urn !== "string") return "has no `urn`";
    if (typeof entry.type !== "string") return "has no `type`";
    return isFields(entry.inputs ?? {}) ? undefined : "has `inputs` that are not an object";
}

function isOfGcp({ type, custom }: StateEntry): boolean {
    return type === PROVIDER_TOKEN || (type.startsWith("gcp:") && custom !== false);
}

function ownVersion({ inputs, urn }: StateEntry): string | undefined {
    return providerVersion(fieldOf(inputs, "version"), urn.split("::").at(-1) ?? "");
}

function textOf(value: unknown): string | undefined {
    return typeof value === "string" ? value : undefined;
}

function textsOf(value: unknown): string[] | undefined {
    return Array.isArray(value) ? value.filter(textOf) : undefined;
}

/** Where a library declared the resource, newer state also has the line of the program that called it. */
function sourcePositionOf({ sourcePosition, stackTrace }: StateEntry): string | undefined {
    const declared = textOf(sourcePosition);
    if (!Array.isArray(stackTrace) || (declared && !isInLibrary(declared))) return declared;
    const frames = stackTrace.map((frame) => textOf(fieldOf(frame, "sourcePosition")));
    return frames.find((frame) => frame && !isInLibrary(frame)) ?? declared;
}

function findDependents(entries: StateEntry[], urns: ReadonlyMap<string, unknown>): Map<string, string[]> {
    const dependents = new Map<string, string[]>();
    const note = (needed: unknown, dependent: string): void => {
        if (!Array.isArray(needed)) return;
        for (const urn of needed) {
            if (!urns.has(urn)) continue;
            const known = dependents.get(urn);
            if (!known) dependents.set(urn, [dependent]);
            else if (known.at(-1) !== dependent) known.push(dependent);
        }
    };
    for (const { urn, dependencies, propertyDependencies } of entries) {
        // SDKs put each input's dependencies in `dependencies` too.
        if (Array.isArray(dependencies) && dependencies.length > 0) note(dependencies, urn);
        else if (isFields(propertyDependencies))
            for (const key in propertyDependencies) note(propertyDependencies[key], urn);
    }
    return dependents;
}
