import type { Rule } from "./rule";

/** Only a rehearsal makes this kind, where no other rule explains what the plugin plans. */
export const pluginReplaces: Rule<"plugin-replaces"> = {
    policy: "replacement-risk",
    action: () => "fix",
    affects: () => true,
    describe: () => ({
        change: "The plugin of {release} plans a replacement, over {place}.",
        effect: "The first deploy after the bump destroys the resource and makes a new one.",
        fix: "Do not apply that. After the bump, run {refresh} and preview again. If it is still planned, choose another target.",
    }),
    predicate: () => undefined,
    contrast: () => ["kept", "replaced"],
};
