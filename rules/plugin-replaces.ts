import type { Words } from "../src/model/change";
import type { Rule } from "./rule";

/** The real plugin plans a replacement that no other rule explains. Only a cure that it accepted is advised. */
export const pluginReplaces: Rule<"plugin-replaces"> = {
    policy: "replacement-risk",
    action: () => "fix",
    affects: () => true,
    describe: ({ remedy }) => ({
        change: "The plugin of {release} plans a replacement because of {place}.",
        effect: "The first deploy after the bump destroys the resource and makes a new one.",
        fix: remedy?.tried?.cures.includes("ignore-changes")
            ? "Add each input that this finding names to `ignoreChanges`: with that, the plugin keeps the resource. It also hides later edits there."
            : "Do not apply the replacement. No cure is known, so stay on the deployed release or try another target.",
    }),
    predicate: () => undefined,
    contrast: () => ["kept", "replaced"],
};

/** Where the plugin plans only an update, and the resource's option does the rest. */
export const REPLACED_BY_OPTION: Partial<Words> = {
    change: "The plugin of {release} plans an update of {place}, which `replaceOnChanges` turns into a replacement.",
    fix: "Narrow or remove `replaceOnChanges`, and deploy that before the bump.",
};
