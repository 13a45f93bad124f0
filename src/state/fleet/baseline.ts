// A config that exempts today's failing findings and no others, so that enforcement blocks only what is new.
import type { PolicyName } from "../../model/policies";
import type { StackUnit } from "../../model/report";
import type { Exemption } from "../../model/settings";
import { type Fields, isFields } from "../../model/values";
import { fails } from "../../verdict/status";

export type Terms = Pick<Exemption, "reason" | "expires">;

/** Sorted by URN, so that a stack's entries stand together and two baselines differ in few lines. */
export function exemptionsFor(stacks: StackUnit[], failing: readonly PolicyName[], terms: Terms): Exemption[] {
    const all = new Map<string, Exemption>();
    for (const { finding, at } of stacks.flatMap(({ hits }) => hits.filter((hit) => fails(hit, failing)))) {
        // A gap of the whole stack is reported on its first resource that is not exempt, whichever that is.
        const isOfStack = finding.type === "gap" && finding.scope === "stack";
        const urn = isOfStack ? `${at.urn.split("::", 2).join("::")}::*` : at.urn;
        const exact = !isOfStack && urn.includes("*") ? { exact: true } : {};
        all.set(`${urn} ${finding.id}`, { id: finding.id, urn, ...exact, ...terms });
    }
    return [...all].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, exemption]) => exemption);
}

/** The config as it was given, in either of its forms, with these settings and further exemptions. */
export function configWith(given: Fields, settings: Fields, exemptions: Exemption[]): Fields {
    if (Object.hasOwn(given, "version"))
        return { ...given, policies: configWith(isFields(given.policies) ? given.policies : {}, settings, exemptions) };
    // The Pulumi CLI refuses a null, which means no more than a missing key.
    const kept = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
    const own: Fields =
        typeof kept.settings === "string" ? { enforcementLevel: kept.settings } : { ...(kept.settings as Fields) };
    const earlier = Array.isArray(own.exemptions) ? own.exemptions : [];
    return { ...kept, settings: { ...own, ...settings, exemptions: [...earlier, ...exemptions] } };
}
