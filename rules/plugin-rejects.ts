import { REJECTED } from "./phrases";
import type { Rule } from "./rule";

/** Only a rehearsal makes this kind, where no other rule explains why the plugin refuses. */
export const pluginRejects: Rule<"plugin-rejects"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects: () => true,
    describe: () => ({
        change: "The plugin of {release} refuses {place} as it is saved.",
        effect: REJECTED,
        fix: "Rehearse with `--show-plugin-errors` for its reason, which can quote your values.",
    }),
    predicate: () => undefined,
    contrast: () => ["accepted", "rejected"],
};
