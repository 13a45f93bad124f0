import type { Rule } from "./rule";

/** Only notes make this kind, and they bring their own words. */
export const knownBadRelease: Rule<"known-bad-release"> = {
    policy: "known-bad-release",
    action: () => "fix",
    affects: () => true,
    describe: () => ({ change: "{place} has a known bug.", effect: "", fix: "" }),
    predicate: () => undefined,
    contrast: () => undefined,
};
