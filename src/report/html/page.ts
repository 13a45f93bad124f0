// One self-contained page, for those who run the upgrade.
import { createHash } from "node:crypto";
import { groupBy } from "../../model/collections";
import { type Report, STATUSES } from "../../model/report";
import { statusOf } from "../../verdict/status";
import { type Block, count } from "../document";
import { packageVersion } from "../package-version";
import { unusedBlocks } from "../rollout";
import { STATUS_LABELS, sectionsOf } from "../sections";
import { headline, summaryBlocks } from "../summary";
import { pageData } from "./data";
import { embedded, html, Markup, spans } from "./markup";
import { SCRIPT } from "./script";
import { releaseStrip } from "./strip";
import { STYLE } from "./style";

const SORTS = {
    status: "Worst first",
    name: "By name",
    version: "Oldest version first",
    exempted: "Most exempted first",
};

export function* reportPage(report: Report): Iterable<string> {
    const sections = sectionsOf(report);
    const { progress, unused = [] } = report.rollout ?? {};
    // The browser itself then refuses any request, and any script but this one.
    const hash = createHash("sha256").update(SCRIPT).digest("base64");
    const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
    const verdict = headline(report);
    const options = (labels: object): Markup[] =>
        Object.entries(labels).map(([value, label]) => html`<option value="${value}">${label}</option>`);
    yield html`<!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>Upgrade to pulumi-gcp ${report.target}</title>
        <style>${new Markup(STYLE)}</style>
        <main>
            <header>
                <h1 class="${verdict.tone}">${spans(verdict.spans)}</h1>
                ${statusTiles(report)}
                ${blocks(summaryBlocks(report, sections))}
                <noscript><p>The lists of findings and stacks need JavaScript.</p></noscript>
            </header>
            ${releaseStrip(report)}
            <div id="filter" class="controls" role="search">
                <input id="q" type="search" placeholder="Filter by stack, resource, file or id" aria-label="Filter by stack, resource, file or id">
                <select id="status" aria-label="Status"><option value="">Every status</option>${options(STATUS_LABELS)}</select>
                <a id="clear" href="#" hidden>Clear the filter</a>
                <a id="shown" href="#to=stacks" aria-live="polite">Stacks</a>
            </div>
            <section><h2>Findings</h2><div id="findings"></div></section>
            ${progress && html`<section><h2>Since the earlier report</h2><div id="progress"></div></section>`}
            ${unread(report)}
            <section id="stacks">
                <div class="controls"><h2>Stacks</h2><select id="sort" aria-label="Order of the stacks">${options(SORTS)}</select></div>
                <div id="rows"></div>
            </section>
            ${unused.length > 0 && html`<section id="unused">${blocks(unusedBlocks(unused, true))}</section>`}
            <footer>gcp-upgrade ${packageVersion()}. This page holds names and ids, and no input's value.</footer>
        </main>
        <script type="application/json" id="data">${embedded(pageData(report, sections))}</script>
        <script>${new Markup(SCRIPT)}</script>
        </html>
    `.text;
}

function statusTiles({ units, unread, failOn }: Report): Markup {
    const byStatus = groupBy(units, (unit) => statusOf(unit, failOn));
    const parts = STATUSES.map((status) => ({ status, amount: byStatus.get(status)?.length ?? 0 })).filter(
        ({ amount }) => amount > 0,
    );
    const tiles = parts.map(
        ({ status, amount }) =>
            html`<a href="#status=${status}&to=stacks" data-status="${status}"><b>${amount}</b><span class="status ${status}">${STATUS_LABELS[status]}</span></a>`,
    );
    const unreadTile = html`<a href="#to=unread"><b>${unread.length}</b><span class="status">Could not be read</span></a>`;
    return html`<div class="tiles">${tiles}${unread.length > 0 && unreadTile}</div>
        <div class="share" aria-hidden="true">${parts.map(({ status, amount }) => html`<i class="${status}" style="flex:${amount}"></i>`)}</div>`;
}

function unread({ unread, skipped }: Report): Markup {
    if (unread.length + skipped.length === 0) return html``;
    const list = (problems: Report["unread"]): Markup =>
        html`<ul>${problems.map(({ file, reason }) => html`<li><code>${file}</code>: ${reason}.</li>`)}</ul>`;
    return html`<section id="unread">
        <h2>Not read</h2>
        ${unread.length > 0 && list(unread)}
        ${skipped.length > 0 && html`<details><summary>Skipped ${count(skipped.length, "path")}</summary>${list(skipped)}</details>`}
    </section>`;
}

/** Parts that the text report has too. */
function blocks(all: Iterable<Block>): Markup[] {
    return [...all].map(({ kind, spans: content }) =>
        kind === "section" ? html`<h2>${spans(content)}</h2>` : html`<p class="${kind}">${spans(content)}</p>`,
    );
}
