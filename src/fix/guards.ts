// What no edit may do, whichever rule asks for it.

import { isQuotable } from "../../rules/edits";
import type { Change } from "../model/change";
import type { Edit } from "../model/edit";
import type { Scalar, SdkState } from "../model/facts";
import { splitType } from "../model/input-types";
import { joinPath, leafOf, parentOf } from "../model/paths";
import { Refusal } from "../model/repair";
import { isFields, keysOf } from "../model/values";
import { isBefore } from "../model/versions";
import type { Context } from "../source/checks/context";

/** Inputs that decide what deleting the resource destroys, each with the values that destroy the least. */
const DELETION_GUARDS: [name: RegExp, guarding: Scalar[]][] = [
    [/^(enable)?delet(ion|e)Protection(Enabled)?$/i, [true, "PROTECTED"]],
    [/^deleteProtectionState$/, ["DELETE_PROTECTION_ENABLED"]],
    [/^deletionPolicy$/, ["PREVENT", "ABANDON"]],
    [/^(skip|prevent|keep|retain)\w*(Delete|Destroy)$/, [true]],
    [/^(force|disable|delete|remove)\w*(Destroy|Delete)$|^disableDependentServices$/, [false]],
];

export function valueAfter(edits: Edit[], before: unknown): unknown {
    let value = before;
    for (const edit of edits) {
        if (edit.kind === "remove") value = undefined;
        else if (edit.kind === "set") value = edit.value;
        else if (edit.kind === "wrap") value = [value];
        else if (edit.kind === "quote-values" && isFields(value))
            value = Object.fromEntries(
                Object.entries(value).map(([key, each]) => [key, isQuotable(each) ? String(each) : each]),
            );
        else if (edit.kind === "unwrap") value = Array.isArray(value) ? value[0] : value;
    }
    return value;
}

/** Only the user may choose a value that destroys more. */
export function whyDestructive(path: string, edits: Edit[], before: unknown): Refusal | undefined {
    const after = valueAfter(edits, before);
    const name = edits.find((edit) => edit.kind === "rename")?.to.at(-1) ?? leafOf(path);
    const [, guarding] = DELETION_GUARDS.find(([pattern]) => pattern.test(name)) ?? [];
    return guarding && !guarding.some((value) => value === after)
        ? new Refusal("the edit would let Pulumi delete the resource, or more with it")
        : undefined;
}

/** `before` is the value that the resource has today. */
export function whyReplacing(change: Change, edits: Edit[], before: unknown, context: Context): Refusal | undefined {
    const after = valueAfter(edits, before);
    const isSame = typeof before !== "object" && String(before) === String(after);
    if (isSame || !edits.some(({ kind }) => kind === "set")) return undefined;
    const replaces =
        change.remedy?.editReplaces ||
        context.dataset.provider.state(change.resource, change.path, context.to)?.replaces;
    return replaces ? new Refusal("another value would replace the resource") : undefined;
}

/** The inputs that the provider refuses beside this one. A default conflicts with none, until it is written. */
export function rivalsOf(resource: string, path: string, { dataset, running, to }: Context): string[] {
    const rules = [running, to].map((version) => dataset.provider.state(resource, path, version)?.rules);
    return rules
        .flatMap((each) => [...(each?.conflictsWith ?? []), ...(each?.exactlyOneOf ?? [])])
        .filter((rival) => rival !== path);
}

/** A pin keeps today's behavior only where every stack is sure to have that very value. */
export function whyNotPinned(change: Change, savedValues: unknown[], context: Context): Refusal | undefined {
    if (change.kind !== "default-changed") return undefined;
    const { dataset, from } = context;
    const { resource, path } = change;
    if (context.newest && !isBefore(context.newest, change.release)) {
        return new Refusal(
            "the project's version range allows the new default already. Give the deployed release with `--from`",
        );
    }
    const ASK_STATE = "Give every stack's state with `--state`, or set it by hand";
    if (savedValues.some((value) => value !== undefined && value !== null && value !== change.before))
        return new Refusal("saved state holds another value for some stack");
    const measured = dataset.provider.state(resource, path, from);
    if (measured?.computed && measured.default !== change.before)
        return new Refusal(`the API chose each stack's value. ${ASK_STATE}`);
    // Pulumi keeps the default that a resource was created with.
    const earlier = context.changesOf(resource, dataset.sdk.versions[0] ?? from, from);
    const wasOther = earlier.some(
        (other) =>
            other.kind === change.kind && other.path === path && (other.before ?? change.before) !== change.before,
    );
    return wasOther ? new Refusal(`older resources keep an earlier default. ${ASK_STATE}`) : undefined;
}

const SCALAR_TYPES: Record<string, string> = { string: "string", int: "number", number: "number", bool: "boolean" };

/** The first path at which `value` does not fit a release's inputs. What is not known is taken to fit. */
export function misfitOf(
    value: unknown,
    path: string,
    paths: ReadonlyMap<string, SdkState>,
    type = paths.get(path)?.input,
): string | undefined {
    if (value === undefined) return undefined;
    if (!type) return path;
    const [outer, inner] = splitType(type);
    if (typeof value === "symbol" || outer === "any") return undefined;
    if (outer === "list")
        return Array.isArray(value) ? value.map((item) => misfitOf(item, path, paths, inner)).find(Boolean) : path;
    if (outer !== "object") return typeof value === (SCALAR_TYPES[outer] ?? "object") ? undefined : path;
    if (!isFields(value)) return path;
    const wrong = keysOf(value)
        .map((key) => misfitOf(value[key], joinPath(path, key), paths))
        .find(Boolean);
    const isMissing = ([other, state]: [string, SdkState]): boolean =>
        !!state.required && parentOf(other) === path && value[leafOf(other)] === undefined;
    return wrong ?? [...paths].find(isMissing)?.[0];
}
