// Changes to a resource type as a whole, or that any part of it can have.
import type { Change, Words } from "../src/dataset/change";
import { checkPreview, code, FAILS } from "./phrases";
import type { Rule } from "./rule";

export const resourceRemoved: Rule = {
    policy: "breaking-change",
    affects: () => true,
    describe: (change) => ({
        change: "{place} is removed in {release}.",
        effect: change.aliased ? FAILS : `${FAILS} Deleting its code first destroys the live resource.`,
        fix: fixForRemoval(change),
    }),
};

function fixForRemoval({ successor, aliased }: Change): string {
    if (successor && aliased) {
        return `Switch to ${code(successor)} under the same name: its alias keeps the live resource.`;
    }
    return successor
        ? `{release-resource} Its successor is ${code(successor)}: adopt what exists with \`pulumi import\`.`
        : "{release-resource}";
}

export function describeRead({ successor }: Change): Words {
    return {
        change: "{place} is read with `.get()`, and is removed in {release}.",
        effect: "The program will not compile, or will fail when it runs.",
        fix: `${successor ? `Read ${code(successor)}` : "Take what the program needs from config"} instead. Dropping a read deletes nothing.`,
    };
}

export const deprecated: Rule = {
    policy: "deprecation",
    affects: (site, usage) => usage.isTyped(site),
    describe: (change) => ({
        change: "{place} is deprecated in {release}.",
        effect: "It still works, and a later major release can remove it.",
        fix: change.successor
            ? `Plan a move to ${code(change.successor)}. ${checkPreview(change)}`
            : `Plan to stop using it. ${change.path ? checkPreview(change) : "Deleting its code destroys the live resource."}`,
    }),
};

/** Only notes make these two, and bring their own words. */
export const behavior: Rule = {
    policy: "behavior-change",
    affects: (site, usage) => usage.isInUse(site),
    describe: () => ({
        change: "{place} behaves differently from {release}.",
        effect: "The preview can pass and still do something else than today.",
        fix: "Read the first preview after the bump before you apply it.",
    }),
};

export const knownBadRelease: Rule = {
    policy: "known-bad-release",
    affects: () => true,
    describe: () => ({ change: "{place} has a known bug.", effect: "", fix: "" }),
};
