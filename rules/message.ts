// A finding's message for one language. `finding.message` is the same with the wire's names.
import type { AnyFinding } from "../src/model/finding";
import type { Spell } from "../src/model/report";
import { programMessageFor } from "./program";
import { spelt } from "./spelling";
import { harmlessMessageFor, messageFor } from "./wording";

export function messageOf(finding: AnyFinding, spellerFor: (subject: string) => Spell | undefined): string {
    if (finding.type === "program") return programMessageFor(finding, spellerFor(finding.change.subject));
    if (finding.type === "change")
        return (finding.action === "none" ? harmlessMessageFor : messageFor)(
            finding,
            spellerFor(finding.change.resource),
        );
    const spell = finding.type === "gap" && finding.gap.kind === "unknown-value" && spellerFor(finding.gap.resource);
    return spell ? spelt(finding.message, spell) : finding.message;
}
