// Changes that the SDK's types show.

import type { Change, ChangeBase } from "../model/change";
import type { SdkState, TypingsState } from "../model/facts";
import { accepts, isList } from "../model/input-types";
import { leafOf, parentOf, pluralsOf } from "../model/paths";
import type { Comparison, Sdk } from "./comparison";

type Holds = (state: SdkState | undefined) => boolean;

export function sdkChanges(resource: string, sdk: Sdk): Change[] {
    const changes: Change[] = [];
    const paths = sdk.changedPaths();
    for (const path of paths) {
        const before = sdk.before(path);
        const after = sdk.after(path);
        // Most paths that differ are outputs, or new inputs that may be left out.
        if (!before?.input && !after?.required && path !== "") continue;
        const since = (holds: Holds): ChangeBase => ({ resource, path, evidence: ["sdk"], ...sdk.dateOf(path, holds) });
        const parent = parentOf(path);
        // Only the topmost path that comes or goes is a change.
        if (parent !== "" && !(sdk.before(parent)?.input && sdk.after(parent)?.input)) continue;

        if (before?.input && !after?.input) {
            changes.push(
                removal(
                    since((state) => !state?.input),
                    sdk,
                    paths,
                ),
            );
            continue;
        }
        if (after?.required && !before?.required) {
            const arrival = before?.input ? undefined : since((state) => !!state?.input).release;
            changes.push({
                kind: "input-required",
                ...since((state) => !!state?.required),
                remedy: { since: arrival },
            });
        }
        if (after?.deprecated && !before?.deprecated && (before?.input || path === "")) {
            const remedy = { successor: after.successor };
            changes.push({ kind: "deprecated", ...since((state) => !!state?.deprecated), remedy });
        }
        if (!before?.input || !after?.input) continue;

        if (!accepts(after.input, before.input)) {
            const kind = isList(before.input) === isList(after.input) ? "type-changed" : "shape-changed";
            const dated = since((state) => state?.input === after.input);
            const remedy = { since: accepts(before.input, after.input) ? undefined : dated.release };
            changes.push({ kind, ...dated, before: before.input, after: after.input, remedy });
        }
        if (!before.required && !after.required && before.computed !== after.computed) {
            const kind = after.computed ? "became-computed" : "no-longer-computed";
            changes.push({ kind, ...since((state) => state?.computed === after.computed) });
        }
    }
    return changes;
}

export function nestedComputedChanges(resource: string, typings: Comparison<TypingsState>, sdk: Sdk): Change[] {
    const isOptional = (state: SdkState | undefined): boolean => !!state?.input && !state.required;
    return typings.changedPaths().flatMap((path): Change[] => {
        const computed = !!typings.after(path);
        if (computed === !!typings.before(path)) return [];
        // An input also has no entry while it is absent or required.
        const states = [sdk.before(path), sdk.after(path), sdk.at(path, typings.earlier), sdk.at(path, typings.later)];
        if (!states.every(isOptional)) return [];
        const kind = computed ? "became-computed" : "no-longer-computed";
        return [
            { kind, resource, path, evidence: ["typings"], ...typings.dateOf(path, (state) => !!state === computed) },
        ];
    });
}

function removal(dated: ChangeBase, sdk: Sdk, paths: string[]): Change {
    const { path, release } = dated;
    const before = sdk.before(path);
    const renamed = paths.find(
        (other) =>
            parentOf(other) === parentOf(path) &&
            differInPlural(leafOf(other), leafOf(path)) &&
            sdk.after(other)?.input &&
            !sdk.before(other)?.input,
    );
    if (renamed) {
        const types = { before: before?.input, after: sdk.after(renamed)?.input };
        return { kind: "input-renamed", ...dated, ...types, remedy: { successor: renamed } };
    }
    // A required input cannot be left out until it is gone.
    const remedy = {
        successor: sdk.lastBefore(path, release)?.successor,
        since: before?.required ? release : undefined,
    };
    return { kind: sdk.after(path)?.output ? "input-read-only" : "input-removed", ...dated, remedy };
}

function differInPlural(a: string, b: string): boolean {
    return a !== b && (pluralsOf(a).includes(b) || pluralsOf(b).includes(a));
}
