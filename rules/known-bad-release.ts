import type { Rule } from "./rule";

/** Only notes make this kind, and they bring their own words. */
export const knownBadRelease: Rule<"known-bad-release"> = {
    policy: "known-bad-release",
    action: () => "fix",
    affects: () => true,
    describe: () => ({ change: "{place} has a known bug.", effect: "", fix: "" }),
    fix: () => ({ leave: "the bug is in the provider, so the fix is another target" }),
    predicate: () => undefined,
    contrast: () => undefined,
};
