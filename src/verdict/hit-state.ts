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
    const covered = finding.type === "program" ? { id: finding.id, policy: finding.policy } : finding;
    const exemption = settings.exemptions.covering(covered, urn);
    return { state: exemption ? "exempted" : disabled.includes(finding.policy) ? "disabled" : "open", exemption };
}
