import type { Words } from "../src/model/change";

/** For a change that only updates a resource, unless it has the option `replaceOnChanges`. */
export const wordsUnderReplaceOnChanges: Words = {
    change: "{place} is unset, and {release} plans an update to it.",
    effect: "The resource's `replaceOnChanges` option turns that update into a replacement.",
    fix: "Narrow that option so that it leaves out {place}, and deploy that before the bump.",
};
