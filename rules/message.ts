// A finding in words, for a report. `finding.message` says the same in one piece, with the wire's names.
import type { AnyFinding } from "../src/model/finding";
import type { Spell } from "../src/model/report";
import { programPartsOf } from "./program/index";
import { AS_ON_THE_WIRE, spelt } from "./spelling";
import { joined, type MessageParts, partsFor } from "./wording";

export type SpellerFor = (subject: string) => Spell | undefined;

export function partsOf(finding: AnyFinding, spellerFor?: SpellerFor): MessageParts {
    if (finding.type === "program") return programPartsOf(finding, spellerFor?.(finding.change.subject));
    if (finding.type === "change") return partsFor(finding, finding.action, spellerFor?.(finding.change.resource));
    const subject = finding.type === "gap" && finding.gap.kind === "unknown-value" ? finding.gap.resource : undefined;
    return { change: spelt(finding.message, (subject && spellerFor?.(subject)) || AS_ON_THE_WIRE) };
}

export function messageOf(finding: AnyFinding, spellerFor?: SpellerFor): string {
    return spellerFor ? joined(partsOf(finding, spellerFor)) : finding.message;
}
