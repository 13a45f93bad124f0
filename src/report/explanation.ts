import { ruleFor } from "../../rules";
import { findingFor } from "../../rules/classify";
import { reasonFor } from "../../rules/doubts";
import { gapRuleFor } from "../../rules/gaps";
import { POLICY_DETAILS } from "../../rules/policies";
import { programWordsOf } from "../../rules/program/index";
import { wordsOf } from "../../rules/wording";
import type { Change, Evidence, Occurrence } from "../model/change";
import type { OutputFinding } from "../model/finding";
import type { GapKind } from "../model/gap";
import type { ParsedId } from "../model/ids";
import { formatId } from "../model/ids";
import type { Action } from "../model/policies";
import { type ProgramOccurrence, programPolicyOf } from "../model/program-change";
import { type Block, item, name, section, text, title, verbatim } from "./document";

const EVIDENCE: Record<Evidence, string> = {
    sdk: "the types in the published SDKs",
    typings: "the typings in the published npm packages",
    provider: "measured on the Terraform provider that each release wraps",
    plugin: "measured on the real pulumi-gcp plugin",
    note: "a note, from the sources below",
};

const ACTION_MEANINGS: Record<Action, string> = {
    fix: "Something goes wrong unless you act.",
    decide: "Choose between the old behavior and the new.",
    none: "No action is needed.",
};

export function* coverageDocument(typed: ParsedId, kind: GapKind): Iterable<Block> {
    const { meaning, fix, scope, versioned } = gapRuleFor(kind);
    yield title(undefined, name(formatId(typed)));
    yield item(`Policy: coverage. ${POLICY_DETAILS.coverage.description}`);
    yield item(`Meaning: ${meaning}`);
    yield item(`Fix: ${fix}`);
    if (scope === "config") yield item("It cannot be exempted.");
    else yield* exemption(formatId({ ...typed, version: versioned && (typed.version ?? "*") }));
}

export function* changeDocument(id: string, occurrences: Occurrence[]): Iterable<Block> {
    yield title(undefined, name(id));
    for (const { change, versions } of occurrences) {
        const { release, fixedIn, doubt, evidence, remedy, note } = change;
        const impact = { change, versions, doubt, places: [] };
        const [finding, words] = [findingFor(impact), wordsOf(impact)];
        const [before, after] = ruleFor(change).contrast(change) ?? [];
        yield section(undefined, `Release ${release}${fixedIn ? `, fixed in ${fixedIn}` : ""}`);
        yield* policyAndAction(finding, versions.from);
        if (finding.action !== "none" && note?.mattersWhen)
            yield item("No action is needed for a resource that it cannot harm.");
        yield* facts({ Change: words.change, Before: before, After: after, Effect: words.effect });
        if (doubt) yield item(`Not certain, because ${reasonFor(doubt)}.`);
        if (note?.settledBy ?? ruleFor(change).settledBy)
            yield item("Saved state shows whether a resource is affected.");
        yield* facts({ Fix: words.fix, Successor: remedy?.successor, "The fix works from": remedy?.since });
        yield item(`Evidence: ${evidence.map((source) => EVIDENCE[source]).join("; ")}`);
        for (const link of note?.links.length ? note.links : [releaseLink(release)]) yield item(`Source: ${link}`);
    }
    yield* exemption(id);
}

/** `inScans` are the findings that a scan gives under the same id. Only they exist for an output that is no longer secret. */
export function* programChangeDocument(
    id: string,
    occurrences: ProgramOccurrence[],
    inScans: OutputFinding[],
): Iterable<Block> {
    yield title(undefined, name(id));
    if (occurrences[0]) yield text("A policy cannot see this. `gcp-upgrade check` finds it in a program's source.");
    if (occurrences[0] && inScans[0]) {
        const { policy, action } = inScans[0];
        yield text(
            `A scan cannot tell whether the output is read, and reports it as ${policy}, with the action ${action}.`,
        );
    }
    for (const { change, versions } of occurrences) {
        const { change: Change, effect: Effect, fix: Fix } = programWordsOf(change);
        yield section(undefined, `Release ${change.release}`);
        yield* policyAndAction({ policy: programPolicyOf(change, versions.from), action: "fix" }, versions.from);
        yield* facts({ Change, Effect, Fix, Evidence: "the published SDKs", Source: releaseLink(change.release) });
    }
    for (const finding of occurrences[0] ? [] : inScans) {
        yield section(undefined, `Release ${finding.output.release}`);
        yield* policyAndAction(finding);
        yield* facts({ Change: finding.message, Evidence: EVIDENCE.sdk, Source: releaseLink(finding.output.release) });
    }
    yield* exemption(id);
}

export function* rehearsalDocument(
    { resource, path }: ParsedId,
    kind: "plugin-replaces" | "plugin-rejects",
): Iterable<Block> {
    const change: Change = { kind, resource, path, release: "the target release", evidence: ["plugin"] };
    const impact = { change, versions: { from: "0.0.0", to: "0.0.0" }, places: [] };
    const [finding, words] = [findingFor(impact), wordsOf(impact)];
    yield title(undefined, name(finding.id));
    yield text("The real plugin gives this, for one saved resource and one target, where no rule explains it.");
    yield* policyAndAction(finding);
    yield* facts({ Change: words.change, Effect: words.effect, Fix: words.fix });
    yield* exemption(finding.id);
}

function* policyAndAction(
    { policy, action }: Pick<OutputFinding, "policy" | "action">,
    from?: string,
): Iterable<Block> {
    yield item(`Policy${from ? `, coming from ${from}` : ""}: ${policy}. ${POLICY_DETAILS[policy].description}`);
    yield item(`Action: ${action}. ${ACTION_MEANINGS[action]}`);
}

function facts(byLabel: Record<string, string | undefined>): Block[] {
    return Object.entries(byLabel).flatMap(([label, fact]) => (fact ? item(`${label}: ${fact}`) : []));
}

function releaseLink(release: string): string {
    return `https://github.com/pulumi/pulumi-gcp/releases/tag/v${release}`;
}

function* exemption(id: string): Iterable<Block> {
    yield section(undefined, "Exemption");
    yield text(
        'Add this to `settings.exemptions` with your own reason. Narrow `urn` to your resource; "expires": "YYYY-MM-DD" is optional.',
    );
    yield verbatim(`{ "id": ${JSON.stringify(id)}, "urn": "*", "reason": "Why this is accepted" }`);
}
