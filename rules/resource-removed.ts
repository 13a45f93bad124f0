import type { Change, ChangeOf, Words } from "../src/model/change";
import { code, FAILS } from "./phrases";
import type { Rule } from "./rule";

export const resourceRemoved: Rule<"resource-removed"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: () => true,
    describe: (change) => ({
        change: "{place} is removed in {release}.",
        effect: change.aliased ? FAILS : `${FAILS} Deleting its code first destroys the live resource.`,
        fix: fixFor(change),
    }),
    predicate: () => undefined,
    contrast: () => ["a resource type", "gone"],
};

function fixFor({ remedy, aliased }: ChangeOf<"resource-removed">): string {
    if (!remedy?.successor) return "{release-resource}";
    return aliased
        ? `Switch to ${code(remedy.successor)} under the same name: its alias keeps the live resource.`
        : `{release-resource} Its successor is ${code(remedy.successor)}: adopt what exists with \`pulumi import\`.`;
}

/** For a resource that the program only reads, in place of any note's words. */
export function describeRead({ remedy }: Change): Words {
    const instead = remedy?.successor ? `Read ${code(remedy.successor)}` : "Take what the program needs from config";
    return {
        change: "{place} is read with `.get()`, and is removed in {release}.",
        effect: "The program will not compile, or will fail when it runs.",
        fix: `${instead} instead. Dropping a read deletes nothing.`,
    };
}
