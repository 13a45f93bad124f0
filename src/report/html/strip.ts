// One bar for each release that the fleet could move to, as tall as the number of stacks that its known bugs affect.
import { groupBy } from "../../model/collections";
import type { Report } from "../../model/report";
import { majorOf } from "../../model/versions";
import { count } from "../document";
import { html, type Markup } from "./markup";

/** In percent. One stack in thousands must still show. */
const LOWEST_BAR = 18;

export function releaseStrip({ rollout, target }: Report): Markup {
    if (!rollout || rollout.candidates.length === 0) return html``;
    const releases = rollout.candidates.map(({ version, bugs }) => {
        const stacks = new Set(bugs.flatMap((bug) => [...bug.stacks])).size;
        const verdict = `${count(bugs.length, "known bug affects", "known bugs affect")} ${count(stacks, "stack")}`;
        return {
            version,
            stacks,
            label: `${version}: ${stacks > 0 ? verdict : "no known bug affects these resources"}`,
        };
    });
    const most = Math.max(...releases.map(({ stacks }) => stacks));
    const roles = new Map(rollout.route?.stops.map(({ release }) => [release, "stop"]));
    if (rollout.advice?.recommended) roles.set(rollout.advice.recommended, "recommended");
    roles.set(target, "target");

    const bar = ({ version, stacks, label }: (typeof releases)[number]): Markup => {
        const height = stacks > 0 ? Math.round(LOWEST_BAR + ((100 - LOWEST_BAR) * stacks) / most) : 0;
        return html`<span data-release="${version}" class="${stacks > 0 ? "buggy" : "clean"} ${roles.get(version)}" title="${label}"><i style="height:${height}%"></i></span>`;
    };
    const lines = [...groupBy(releases, ({ version }) => majorOf(version))].map(
        ([major, line]) =>
            html`<div style="flex:${line.length}"><div class="bars">${line.map(bar)}</div>${major}.x</div>`,
    );
    const marks = [...roles]
        .filter(([version]) => releases.some((release) => release.version === version))
        .map(([version, role]) => html`<span class="mark ${role}">${role} ${version}</span>`);
    // The bars are too narrow for a finger and too many for the Tab key, so the menu does all that they do.
    return html`<section id="releases">
        <h2>Known bugs for this fleet, by release</h2>
        <p class="key"><span class="mark buggy">stacks affected</span><span class="mark clean">none known</span>${marks}</p>
        <div class="strip" aria-hidden="true">${lines}</div>
        <div class="controls"><select id="release" aria-label="Release">
            ${releases.map(({ version, label }) => html`<option value="${version}">${label}</option>`)}
        </select></div>
        <div id="about" aria-live="polite"></div>
    </section>`;
}
