// Applies the config to a hit: an exemption can cover it, or its policy can be disabled.
import type { PolicyName } from "../model/policies";
import type { Hit } from "../model/report";
import type { Settings } from "./settings";

/** The pack's config, and what the command's flags add to it. */
export interface CommandConfig {
    settings: Settings;
    failOn: PolicyName[];
    /** Their findings are counted, and not listed. */
    disabled: PolicyName[];
}

/** A source file serves every stack of its `project`, so its resources have a URN with an empty stack name. */
export function stateOf(
    { finding, at }: Pick<Hit, "finding" | "at">,
    project: string,
    { settings, disabled }: CommandConfig,
): Pick<Hit, "state" | "exemption"> {
    const urn = "urn" in at ? at.urn : `urn:pulumi:::${project}::${at.type ?? ""}::${at.resource ?? ""}`;
    const exemption = settings.exemptions.covering(finding, urn);
    // An output that changes may be a break, though its policy is that of a decision.
    const isDisabled = finding.type !== "output" && disabled.includes(finding.policy);
    return { state: exemption ? "exempted" : isDisabled ? "disabled" : "open", exemption };
}

/** Gives each of one unit's hits its state, and keeps only the first of those that are about the whole unit. */
export function applyConfig<Each extends Hit>(hits: Each[], project: string, config: CommandConfig): Each[] {
    const reported = new Set<string>();
    return hits.filter((hit) => {
        const { finding, state } = Object.assign(hit, stateOf(hit, project, config));
        if (finding.type !== "gap" || finding.scope === "resource") return true;
        // Exempting a gap on one resource must not hide it on the next, so each state has its own first time.
        const key = `${state} ${JSON.stringify(finding.gap)}`;
        const isFirst = !reported.has(key);
        reported.add(key);
        return isFirst;
    });
}
