// A finding speaks of one resource ("`x` is set, and is removed"). With no resource at hand, this says only what changes.
import { code, listed } from "../../rules/phrases";
import type { Change } from "../dataset/change";
import { listOf } from "../dataset/notes";

/** Undefined where the finding's own first sentence will do. */
export function changePhrase(change: Change): string | undefined {
    const what = change.words?.change ? undefined : predicateOf(change);
    return what && `${code(change.path || change.resource)} ${what} in ${change.release}.`;
}

function predicateOf({ kind, before, after, successor, newInput }: Change): string | undefined {
    switch (kind) {
        case "input-removed":
            return successor ? `gives way to ${code(successor)}` : "is removed";
        case "input-renamed":
            return successor ? `is renamed to ${code(successor)}` : "is renamed";
        case "input-read-only":
            return "becomes read-only";
        case "input-required":
            return "becomes required";
        case "became-computed":
            return "becomes computed";
        case "no-longer-computed":
            return "stops being computed";
        case "became-unordered":
            return "stops keeping its order";
        case "value-removed": {
            const kept = listOf(after ?? []);
            const lost = listOf(before ?? []).filter((value) => !kept.includes(value));
            if (lost.length > 0)
                return `stops accepting ${listed(
                    lost.map((value) => JSON.stringify(value)),
                    "and",
                )}`;
            return "is limited to a list of values";
        }
        case "default-changed":
            if (newInput) return undefined;
            if (before === undefined || before === null) return `gains the default ${JSON.stringify(after)}`;
            if (after === undefined || after === null) return `loses its default ${JSON.stringify(before)}`;
            return `changes its default from ${JSON.stringify(before)} to ${JSON.stringify(after)}`;
        default:
            return undefined;
    }
}
