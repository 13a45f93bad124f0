// The findings of the `coverage` policy. Their wording is in coverage/.

import { InputError } from "../src/model/errors";
import type { GapFinding } from "../src/model/finding";
import type { Gap, GapKind } from "../src/model/gap";
import { formatId } from "../src/model/ids";
import { PROVIDER } from "../src/model/names";
import { DATA_GAPS } from "./coverage/data";
import { PLUGIN_GAPS } from "./coverage/plugin";
import type { GapRule, GapRules } from "./coverage/rule";
import { SETTINGS_GAPS } from "./coverage/settings";
import { SOURCE_GAPS } from "./coverage/source";
import { VERSION_GAPS } from "./coverage/versions";

const GAP_RULES: GapRules<GapKind> = {
    ...VERSION_GAPS,
    ...SETTINGS_GAPS,
    ...DATA_GAPS,
    ...SOURCE_GAPS,
    ...PLUGIN_GAPS,
};

export const GAP_KINDS = Object.keys(GAP_RULES) as GapKind[];

export function gapRuleFor(kind: GapKind): GapRule<GapKind> {
    return GAP_RULES[kind] as GapRule<GapKind>;
}

export function gapFinding(gap: Gap): GapFinding {
    const rule = gapRuleFor(gap.kind);
    const id = formatId({
        kind: gap.kind,
        resource: ("resource" in gap && gap.resource) || PROVIDER,
        path: "path" in gap ? gap.path : "",
        version: rule.versioned && "version" in gap ? gap.version : undefined,
    });
    return {
        type: "gap",
        gap,
        id,
        policy: rule.policy ?? "coverage",
        action: rule.scope === "config" ? "fix" : rule.loss(gap) === "none" ? "none" : "decide",
        scope: rule.scope,
        loss: rule.loss(gap),
        message: rule.message(gap),
    };
}

/** Only the dataset's own errors are quoted: any other error's text could hold one of the user's values. */
export function failure(error: unknown, step: string, resource: string = PROVIDER, path = ""): GapFinding {
    if (error instanceof InputError) return gapFinding({ kind: "data-damaged", problem: error.message });
    return gapFinding({
        kind: "rule-failed",
        resource,
        path,
        step,
        error: error instanceof Error ? error.name : "an error",
    });
}
