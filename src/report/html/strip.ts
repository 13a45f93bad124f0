// One bar for each release that the fleet could move to, as tall as the number of stacks that its known bugs affect.
import { groupBy } from "../../model/collections";
import type { Candidate } from "../../model/rollout";
import type { ScanResult } from "../../model/scan-result";
import { majorOf } from "../../model/versions";
import { count } from "../document";
import { html, type Markup } from "./markup";

/** In percent. One stack in thousands must still show. */
const LOWEST_BAR = 18;

export function releaseStrip({ candidates, target, advice, route }: ScanResult): Markup {
    if (candidates.length === 0) return html``;
    const most = Math.max(...candidates.map(({ stacks }) => stacks));
    const roles = new Map(route?.stops.map(({ release }) => [release, "stop"]));
    if (advice?.recommended) roles.set(advice.recommended, "recommended");
    roles.set(target, "target");

    const bar = (candidate: Candidate): Markup => {
        const { version, stacks } = candidate;
        const height = stacks > 0 ? Math.round(LOWEST_BAR + ((100 - LOWEST_BAR) * stacks) / most) : 0;
        const label = `${version}: ${verdictOn(candidate)}`;
        return html`<button data-release="${version}" class="${stacks > 0 ? "buggy" : "clean"} ${roles.get(version)}"
            aria-pressed="${`${version === target}`}" aria-label="${label}" title="${label}"><i style="height:${height}%"></i></button>`;
    };
    const lines = [...groupBy(candidates, ({ version }) => majorOf(version))].map(
        ([, line]) =>
            html`<div style="flex:${line.length}"><div class="bars">${line.map(bar)}</div><span>${line[0].version}</span></div>`,
    );
    const marks = [...roles]
        .filter(([version]) => candidates.some((candidate) => candidate.version === version))
        .map(([version, role]) => html`<span class="mark ${role}">${role} ${version}</span>`);
    return html`<section id="releases">
        <h2>Known bugs for this fleet, by release</h2>
        <p class="key"><span class="mark buggy">stacks affected</span><span class="mark clean">none known</span>${marks}</p>
        <div class="scroll"><div class="strip" style="min-width:${candidates.length * 6}px">${lines}</div></div>
        <div aria-live="polite">${candidates.map((candidate) => about(candidate, candidate.version === target))}</div>
    </section>`;
}

function verdictOn({ bugs, stacks }: Candidate): string {
    if (bugs.length === 0) return "no known bug affects these resources";
    return `${count(bugs.length, "known bug affects", "known bugs affect")} ${count(stacks, "stack")}`;
}

function about(candidate: Candidate, isTarget: boolean): Markup {
    const { version, bugs } = candidate;
    const items = bugs.map(
        ({ id, fixedIn }) => html`<li><code>${id}</code> ${fixedIn ? `fixed in ${fixedIn}` : "no fix known"}</li>`,
    );
    return html`<div class="about" data-about="${version}" ${!isTarget && html`hidden`}>
        <p><b>${version}</b>: ${verdictOn(candidate)}.
        ${!isTarget && html`For its other findings, scan with <code>--to ${version}</code>.`}</p>
        <ul>${items}</ul>
    </div>`;
}
