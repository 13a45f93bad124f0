// One self-contained page, for those who run the upgrade.
import { createHash } from "node:crypto";
import type { ScanResult } from "../../model/scan-result";
import { type Block, count } from "../document";
import { packageVersion } from "../package-version";
import { progressBlocks, unusedBlocks } from "../scan-rollout";
import { STATUSES } from "../scan-sections";
import { acceptedIn, headline, summaryBlocks } from "../scan-summary";
import { findingSections, groupsOf } from "./findings";
import { embedded, figure, html, Markup, spans } from "./markup";
import { runPage } from "./script";
import { pageData, stackList } from "./stack-list";
import { releaseStrip } from "./strip";
import { STYLE } from "./style";

export function* scanHtml(result: ScanResult, all: boolean): Iterable<string> {
    const groups = groupsOf(result);
    const script = `(${runPage})()`;
    // The browser itself then refuses any request, and any script but this one.
    const hash = createHash("sha256").update(script).digest("base64");
    const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
    const verdict = headline(result);
    yield html`<!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Upgrade to pulumi-gcp ${result.target}</title>
        <style>${new Markup(STYLE)}</style>
        <main>
            <header>
                <h1 class="${verdict.tone}">${spans(verdict.spans)}</h1>
                ${readiness(result)}
                ${blocks(summaryBlocks(result))}
            </header>
            ${unread(result)}
            ${releaseStrip(result)}
            ${result.progress && html`<section id="progress">${blocks(progressBlocks(result, all))}</section>`}
            ${findingSections(groups)}
            ${stackList()}
            ${result.unused.length > 0 && html`<section id="unused">${blocks(unusedBlocks(result, all))}</section>`}
            <footer>gcp-upgrade ${packageVersion()}. It holds names and ids, and no input's value.</footer>
        </main>
        <script type="application/json" id="data">${embedded(pageData(result, groups))}</script>
        <script>${new Markup(script)}</script>
        </html>
    `.text;
}

/** What could not be read counts as a stack that is not ready. */
function readiness(result: ScanResult): Markup {
    const { stacks, unreadable } = result;
    const parts = Object.entries(STATUSES)
        .map(([key, label], index) => ({ key, label, index, amount: stacks.filter((s) => s.status === key).length }))
        .filter(({ amount }) => amount > 0);
    const ready = stacks.filter(({ status }) => ["ready", "at-target", "no-gcp"].includes(status));
    const excused = new Set(acceptedIn(result).flatMap(({ subjects }) => subjects.map(({ stack }) => stack)));
    const byExemption = ready.filter((stack) => excused.has(stack)).length;
    const total = stacks.length + unreadable.length;
    const tiles = parts.map(
        ({ key, label, index, amount }) =>
            html`<button data-status="${index}"><b>${figure(amount)}</b><span class="status ${key}">${label}</span></button>`,
    );
    const unreadTile = html`<a href="#unread"><b>${figure(unreadable.length)}</b><span class="status">Not read</span></a>`;
    return html`<div class="tiles">
            <p id="ready"><b>${figure(ready.length)} of ${figure(total)}</b>
                <span>stacks are ready or done${byExemption > 0 && `, ${figure(byExemption)} only by exemption`}</span></p>
            ${tiles}${unreadable.length > 0 && unreadTile}
        </div>
        <div class="share" aria-hidden="true">
            ${parts.map(({ key, amount }) => html`<i class="${key}" style="flex:${amount}"></i>`)}
            ${unreadable.length > 0 && html`<i style="flex:${unreadable.length}"></i>`}
        </div>`;
}

function unread({ unreadable, skipped }: ScanResult): Markup {
    if (unreadable.length + skipped.length === 0) return html``;
    const names = skipped.map((file) => html`<li><code>${file}</code></li>`);
    const skips = html`<details>
        <summary>Skipped ${count(skipped.length, "path")}, as older copies or as not named like state</summary>
        <ul class="list">${names}</ul></details>`;
    return html`<section id="unread">
        <h2>Not checked: what was not read</h2>
        <ul class="list">${unreadable.map(({ file, cause }) => html`<li><code>${file}</code>: ${cause}.</li>`)}</ul>
        ${skipped.length > 0 && skips}
    </section>`;
}

/** Parts that the text report has too. */
function blocks(all: Iterable<Block>): Markup[] {
    return [...all].map(({ kind, spans: content }) => {
        if (kind === "section") return html`<h2>${spans(content)}</h2>`;
        if (kind === "entry") return html`<h3>${spans(content)}</h3>`;
        return html`<p class="${kind}">${spans(content)}</p>`;
    });
}
