// The stack list: its frame, and the data that the script fills it from.
import type { ScanResult, StackResult } from "../../model/scan-result";
import { shortName } from "../../model/urns";
import { compareVersions } from "../../model/versions";
import { printable } from "../escape";
import { STATUSES } from "../scan-sections";
import type { Group } from "./findings";
import { html, type Markup } from "./markup";

const MOST_NAMES = 3;
const COLUMNS = { name: "Stack", status: "Status", version: "On", fix: "Fix", decide: "Decide", exempted: "Exempted" };

export interface StackRow {
    name: string;
    /** Indices into `statuses` and `versions`, so that they sort as numbers. */
    status: number;
    version: number;
    versions: string;
    complete: boolean;
    fix: number;
    decide: number;
    exempted: number;
    /** By index into `groups`: how many resources have it, and the first few names. */
    findings: [group: number, amount: number, ...names: string[]][];
}

export interface PageData {
    statuses: [key: string, label: string][];
    groups: { id: string; kind: string }[];
    stacks: StackRow[];
}

export function pageData({ stacks }: ScanResult, groups: Group[]): PageData {
    const statuses = Object.entries(STATUSES);
    const versions = [...new Set(stacks.flatMap((stack) => stack.versions))].sort(compareVersions);
    const rowOf = (stack: StackResult): StackRow => ({
        name: printable(stack.name),
        status: statuses.findIndex(([key]) => key === stack.status),
        version: versions.indexOf(stack.versions[0] ?? ""),
        versions: stack.versions.join(", "),
        complete: stack.complete,
        fix: stack.actions.fix ?? 0,
        decide: stack.actions.decide ?? 0,
        exempted: stack.exempted,
        findings: [],
    });
    const rows = new Map(stacks.map((stack) => [stack, rowOf(stack)]));
    for (const [index, { subjects }] of groups.entries()) {
        for (const { stack, urn } of subjects) {
            const findings = (stack && rows.get(stack)?.findings) ?? [];
            let own = findings.at(-1);
            if (own?.[0] !== index) {
                own = [index, 0];
                findings.push(own);
            }
            if (++own[1] <= MOST_NAMES) own.push(printable(shortName(urn)));
        }
    }
    return { statuses, groups: groups.map(({ id, kind }) => ({ id, kind })), stacks: [...rows.values()] };
}

export function stackList(): Markup {
    const options = Object.values(STATUSES).map((label, index) => html`<option value="${index}">${label}</option>`);
    const heads = Object.entries(COLUMNS).map(
        ([key, label]) => html`<th scope="col"><button data-sort="${key}">${label}</button></th>`,
    );
    return html`<section id="stacks">
        <h2>Stacks</h2>
        <div class="controls">
            <input id="search" type="search" placeholder="Filter by name or version" aria-label="Filter by name or version">
            <select id="status" aria-label="Status"><option value="">Every status</option>${options}</select>
            <button id="chosen" hidden></button>
            <output id="shown"></output>
        </div>
        <noscript><p>The list of stacks needs JavaScript.</p></noscript>
        <div class="scroll"><table><thead><tr>${heads}</tr></thead><tbody id="rows"></tbody></table></div>
        <button id="more" hidden>Show more</button>
    </section>`;
}
