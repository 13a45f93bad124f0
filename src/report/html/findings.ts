// The page's findings, by what they ask of the reader.
import { summaryOf } from "../../../rules/wording";
import { groupBy } from "../../model/collections";
import type { Hits, ScanResult, Subject } from "../../model/scan-result";
import { count } from "../document";
import { worstFirst } from "../ranking";
import { explanationOf } from "../scan-findings";
import { figure, html, type Markup, prose } from "./markup";

const KINDS = {
    fix: ["Fix", "It fails, is replaced or hits a known bug unless you act."],
    decide: ["Decide", "It will behave differently. Choose the old or the new."],
    gap: ["Not checked", "The verdict does not cover these."],
    none: ["Nothing to do", "True, and asks nothing of you."],
};

/** One id under one policy and action, in every stack. */
export interface Group {
    id: string;
    kind: keyof typeof KINDS;
    policy: string;
    summary: string;
    /** Stacks that start from different releases can need different fixes. */
    messages: string[];
    links: string[];
    isPossible: boolean;
    subjects: Subject[];
}

export function groupsOf({ findings, outputs }: ScanResult): Group[] {
    const kindOf = ({ finding }: Hits): Group["kind"] => (finding.type === "gap" ? "gap" : finding.action);
    const byId = groupBy(worstFirst(findings), (hits) => `${hits.finding.id} ${hits.finding.policy} ${kindOf(hits)}`);
    const ofFindings = [...byId.values()].map((same): Group => {
        const [{ finding }] = same;
        const impact = finding.type === "change" ? finding : undefined;
        return {
            id: finding.id,
            kind: kindOf(same[0]),
            policy: finding.policy,
            summary: impact ? summaryOf(impact.change, impact.versions) : "",
            messages: [...new Set(same.map(explanationOf))],
            links: impact?.change.note?.links ?? [],
            isPossible: same.every((hits) => hits.finding.type === "change" && hits.finding.doubt),
            subjects: same.flatMap(({ subjects }) => subjects),
        };
    });
    const read = outputs.flatMap(({ findings, subjects }) => findings.map((finding) => ({ finding, subjects })));
    const ofOutputs = [...groupBy(read, ({ finding }) => finding.id).values()].map((same): Group => {
        const [{ id, policy, message }, subjects] = [same[0].finding, same.flatMap((each) => each.subjects)];
        return { id, policy, subjects, kind: "decide", summary: "", messages: [message], links: [], isPossible: true };
    });
    const order = Object.keys(KINDS);
    return [...ofFindings, ...ofOutputs].sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
}

export function findingSections(groups: Group[]): Markup {
    const sections = [...groupBy(groups.entries(), ([, { kind }]) => kind)].map(([kind, members]) => {
        const [heading, meaning] = KINDS[kind];
        const total = members.reduce((sum, [, { subjects }]) => sum + subjects.length, 0);
        return html`<details class="action ${kind}" ${kind !== "none" && html`open`}>
            <summary><h3>${heading}</h3><b>${figure(total)}</b><span>${meaning}</span></summary>
            <div class="list">${members.map(([index, group]) => findingRow(group, index))}</div>
        </details>`;
    });
    return html`<section id="findings"><h2>Findings</h2>${groups.length > 0 ? sections : html`<p>None.</p>`}</section>`;
}

function findingRow({ id, policy, summary, messages, links, isPossible, subjects }: Group, index: number): Markup {
    const stacks = new Set(subjects.flatMap(({ stack }) => stack ?? [])).size;
    const sources = links.filter((link) => link.startsWith("https://"));
    return html`<details class="finding" id="finding-${index}">
        <summary>
            <span><code>${id}</code>${isPossible && html` <em>possible</em>`}<small>${prose(summary || (messages[0] ?? ""))}</small></span>
            ${stacks > 0 && html`<span class="extent">${figure(subjects.length)} in ${count(stacks, "stack")}</span>`}
        </summary>
        ${messages.map((message) => html`<p>${prose(message)}</p>`)}
        <p class="foot">
            ${stacks > 0 && html`<button data-group="${index}">List its stacks</button>`}
            <span>Policy <code>${policy}</code></span>
            ${sources.map((link, at) => html`<a href="${link}" rel="noreferrer">Source ${sources.length > 1 && at + 1}</a>`)}
        </p>
    </details>`;
}
