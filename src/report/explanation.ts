import { ruleFor } from "../../rules";
import { findingFor } from "../../rules/classify";
import { reasonFor } from "../../rules/doubts";
import { gapRuleFor } from "../../rules/gaps";
import { POLICY_DETAILS } from "../../rules/policies";
import { programWordsOf } from "../../rules/program";
import { wordsOf } from "../../rules/wording";
import type { Change, Evidence, Occurrence } from "../model/change";
import type { OutputFinding } from "../model/finding";
import type { GapKind } from "../model/gap";
import type { ParsedId } from "../model/ids";
import { formatId } from "../model/ids";
import type { Action } from "../model/policies";
import { type ProgramOccurrence, programPolicyOf } from "../model/program-change";
import { type Block, item, json, name, section, text, title } from "./document";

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
        const { release, fixedIn, doubt, evidence } = change;
        const { successor, since: fixSince } = change.remedy ?? {};
        const links = change.note?.links;
        const { policy, action } = findingFor({ change, versions, doubt, places: [] });
        const words = wordsOf({ change, versions, places: [] });
        const [before, after] = ruleFor(change).contrast(change) ?? [];
        yield section(undefined, `Release ${release}${fixedIn ? `, fixed in ${fixedIn}` : ""}`);
        yield item(`Policy, coming from ${versions.from}: ${policy}. ${POLICY_DETAILS[policy].description}`);
        yield actionItem(action);
        if (action !== "none" && change.note?.mattersWhen)
            yield item("No action is needed for a resource that it cannot harm.");
        yield item(`Change: ${words.change}`);
        if (before) yield item(`Before: ${before}`);
        if (after) yield item(`After: ${after}`);
        yield item(`Effect: ${words.effect}`);
        if (doubt) yield item(`Not certain, because ${reasonFor(doubt)}.`);
        if (change.note?.settledBy ?? ruleFor(change).settledBy)
            yield item("Saved state shows whether a resource is affected.");
        yield item(`Fix: ${words.fix}`);
        if (successor) yield item("Successor: ", name(successor));
        if (fixSince) yield item(`The fix works from: ${fixSince}`);
        yield item(`Evidence: ${evidence.map((source) => EVIDENCE[source]).join("; ")}`);
        for (const link of links?.length ? links : [releaseLink(release)]) {
            yield item(`Source: ${link}`);
        }
    }
    yield* exemption(id);
}

export function* programChangeDocument(
    id: string,
    occurrences: ProgramOccurrence[],
    inScans: OutputFinding[],
): Iterable<Block> {
    yield title(undefined, name(id));
    yield text("A policy cannot see this. `gcp-upgrade check` finds it in a program's source.");
    if (inScans[0]) {
        const { policy, action } = inScans[0];
        yield text(
            `A scan cannot tell whether the output is read, and reports it as ${policy}, with the action ${action}.`,
        );
    }
    for (const { change, versions } of occurrences) {
        const policy = programPolicyOf(change, versions.from);
        const words = programWordsOf(change);
        yield section(undefined, `Release ${change.release}`);
        yield item(`Policy, coming from ${versions.from}: ${policy}. ${POLICY_DETAILS[policy].description}`);
        yield actionItem("fix");
        yield item(`Change: ${words.change}`);
        yield item(`Effect: ${words.effect}`);
        yield item(`Fix: ${words.fix}`);
        yield item("Evidence: the published SDKs");
        yield item(`Source: ${releaseLink(change.release)}`);
    }
    yield* exemption(id);
}

/** For an id that only a scan gives. */
export function* outputDocument(id: string, findings: OutputFinding[]): Iterable<Block> {
    yield title(undefined, name(id));
    for (const { output, policy, action, message } of findings) {
        yield section(undefined, `Release ${output.release}`);
        yield item(`Policy: ${policy}. ${POLICY_DETAILS[policy].description}`);
        yield actionItem(action);
        yield item(`Change: ${message}`);
        yield item(`Evidence: ${EVIDENCE.sdk}`);
        yield item(`Source: ${releaseLink(output.release)}`);
    }
    yield* exemption(id);
}

export function* rehearsalDocument(
    { resource, path }: ParsedId,
    kind: "plugin-replaces" | "plugin-rejects",
): Iterable<Block> {
    const change: Change = { kind, resource, path, release: "the target release", evidence: ["plugin"] };
    const versions = { from: "0.0.0", to: "0.0.0" };
    const { id, policy, action } = findingFor({ change, versions, places: [] });
    const words = wordsOf({ change, versions, places: [] });
    yield title(undefined, name(id));
    yield text("Only `scan --rehearse` finds this, for one saved resource and one target, where no rule explains it.");
    yield item(`Policy: ${policy}. ${POLICY_DETAILS[policy].description}`);
    yield actionItem(action);
    yield item(`Change: ${words.change}`);
    yield item(`Effect: ${words.effect}`);
    yield item(`Fix: ${words.fix}`);
    yield* exemption(id);
}

function actionItem(action: Action): Block {
    return item(`Action: ${action}. ${ACTION_MEANINGS[action]}`);
}

function releaseLink(release: string): string {
    return `https://github.com/pulumi/pulumi-gcp/releases/tag/v${release}`;
}

function* exemption(id: string): Iterable<Block> {
    yield section(undefined, "Exemption");
    yield text(
        'Add this to `settings.exemptions` with your own reason. Narrow `urn` to your resource; "expires": "YYYY-MM-DD" is optional.',
    );
    yield json(`{ "id": ${JSON.stringify(id)}, "urn": "*", "reason": "Why this is accepted" }`);
}
