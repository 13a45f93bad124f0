// Changes that the SDK's types show.
import type { Change } from "./change";
import type { Comparison } from "./comparison";
import { leafOf, parentOf, type SdkState, type TypingsState } from "./format";
import type { ChangeKind } from "./kinds";

type Sdk = Comparison<SdkState>;
type Holds = (state: SdkState | undefined) => boolean;

export function sdkChanges(resource: string, sdk: Sdk): Change[] {
    const changes: Change[] = [];
    const paths = sdk.changedPaths();
    for (const path of paths) {
        const add = (kind: ChangeKind, holds: Holds, details: Partial<Change> = {}): Change => {
            const change: Change = { kind, resource, path, evidence: ["sdk"], ...sdk.landing(path, holds), ...details };
            changes.push(change);
            return change;
        };
        const before = sdk.before(path);
        const after = sdk.after(path);
        const parent = parentOf(path);
        // Only the topmost path that comes or goes is a change.
        if (parent !== "" && !(sdk.before(parent)?.input && sdk.after(parent)?.input)) continue;

        if (before?.input && !after?.input) {
            const change = add(after?.output ? "input-read-only" : "input-removed", (state) => !state?.input);
            Object.assign(change, describeRemoval(sdk, paths, change, before));
            continue;
        }
        if (after?.required && !before?.required) {
            const change = add("input-required", (state) => !!state?.required);
            if (!before?.input) change.fixSince = sdk.landing(path, (state) => !!state?.input).release;
        }
        if (after?.deprecated && !before?.deprecated && (before?.input || path === "")) {
            add("deprecated", (state) => !!state?.deprecated, { successor: after.successor });
        }
        if (!before?.input || !after?.input) continue;

        if (!accepts(after.input, before.input)) {
            const kind = isList(before.input) === isList(after.input) ? "type-changed" : "shape-changed";
            const change = add(kind, (state) => state?.input === after.input, {
                before: before.input,
                after: after.input,
            });
            if (!accepts(before.input, after.input)) change.fixSince = change.release;
        }
        if (!before.required && !after.required && before.computed !== after.computed) {
            add(
                after.computed ? "became-computed" : "no-longer-computed",
                (state) => state?.computed === after.computed,
            );
        }
    }
    return changes;
}

export function nestedComputedChanges(resource: string, typings: Comparison<TypingsState>, sdk: Sdk): Change[] {
    const isOptional = (state: SdkState | undefined): boolean => !!state?.input && !state.required;
    return typings.paths().flatMap((path): Change[] => {
        const computed = !!typings.after(path);
        if (computed === !!typings.before(path)) return [];
        // An input also has no entry while it is absent or required.
        const states = [sdk.before(path), sdk.after(path), sdk.at(path, typings.earlier), sdk.at(path, typings.later)];
        if (!states.every(isOptional)) return [];
        const kind = computed ? "became-computed" : "no-longer-computed";
        return [
            { kind, resource, path, evidence: ["typings"], ...typings.landing(path, (state) => !!state === computed) },
        ];
    });
}

function describeRemoval(sdk: Sdk, paths: string[], { path, release }: Change, before: SdkState): Partial<Change> {
    const renamed = paths.find(
        (other) =>
            parentOf(other) === parentOf(path) &&
            isOtherNumberOf(leafOf(other), leafOf(path)) &&
            sdk.after(other)?.input &&
            !sdk.before(other)?.input,
    );
    if (renamed)
        return { kind: "input-renamed", successor: renamed, before: before.input, after: sdk.after(renamed)?.input };
    const lastSeen = sdk.lastBefore(path, release);
    // A required input cannot be left out until it is gone.
    return { successor: lastSeen?.successor, fixSince: before.required ? release : undefined };
}

/** Pulumi pluralizes a list's name, so a list that becomes an object is usually renamed too. */
function isOtherNumberOf(a: string, b: string): boolean {
    const plurals = (name: string): string[] => [`${name}s`, `${name}es`, name.replace(/y$/, "ies")];
    return a !== b && (plurals(a).includes(b) || plurals(b).includes(a));
}

export function isList(type: string): boolean {
    return type.startsWith("list<");
}

/** `list<string>` is `["list", "string"]`, and `string` is `["string"]`. */
export function splitType(type: string): [outer: string, inner?: string] {
    const open = type.indexOf("<");
    return open < 0 ? [type] : [type.slice(0, open), type.slice(open + 1, -1)];
}

/** Whether every value of type `narrow` is also one of type `wide`. */
export function accepts(wide: string, narrow: string): boolean {
    if (wide === narrow || wide === "any" || (wide === "number" && narrow === "int")) return true;
    const [wideOuter, wideInner] = splitType(wide);
    const [narrowOuter, narrowInner] = splitType(narrow);
    return wideOuter === narrowOuter && !!wideInner && !!narrowInner && accepts(wideInner, narrowInner);
}
