// Each status and action sets `--tone`, which its dot, bar or border takes.
export const STYLE = `
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b2230; --soft: #5b6576; --line: #e1e4ea;
  --red: #cf3b3b; --amber: #c98309; --green: #23895a; --blue: #2764d8; --violet: #8250c8; --grey: #98a1b0; --tone: var(--ink); }
@media (prefers-color-scheme: dark) { :root { --page: #12161d; --card: #1b212b; --ink: #e5e9f0; --soft: #9ba6b8; --line: #2e3746;
  --red: #f07070; --amber: #e5ac3f; --green: #4cbf8a; --blue: #74a4ff; --violet: #b08ce8; --grey: #667183; } }
.needs-fixes, .fix, .bad, .buggy { --tone: var(--red); }
.review, .decide, .warning { --tone: var(--amber); }
.ready, .good, .clean { --tone: var(--green); }
.not-fully-checked, .gap { --tone: var(--violet); }
.at-target { --tone: var(--blue); }
.no-gcp, .none { --tone: var(--grey); }
.target { --pin: var(--ink); } .recommended { --pin: var(--blue); } .stop { --pin: var(--amber); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 1120px; margin: auto; padding: 20px 16px; display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
header, section { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 18px 22px; }
h1 { margin: 0; font-size: 21px; line-height: 1.3; border-left: 4px solid var(--tone); padding-left: 12px; }
h2 { margin: 0 0 8px; font-size: 16px; }
h3 { margin: 10px 0 2px; font-size: 14px; }
p, ul { margin: 6px 0 0; }
p.item { display: list-item; margin: 2px 0 0 20px; }
code { font: 12.5px ui-monospace, Menlo, Consolas, monospace; }
a { color: var(--blue); }
button, input, select { font: inherit; color: inherit; background: none; border: 0; padding: 0; text-align: left; }
button, summary { cursor: pointer; }
small, footer, output, .extent, .key, .zero { color: var(--soft); }
footer { text-align: center; font-size: 12px; }
.scroll { overflow-x: auto; }
.list { max-height: 440px; overflow-y: auto; }

.tiles { display: flex; flex-wrap: wrap; gap: 10px 30px; margin: 16px 0 12px; }
.tiles > * { display: grid; margin: 0; color: inherit; text-decoration: none; }
.tiles b { font-size: 26px; line-height: 1.2; }
#ready { padding-right: 30px; border-right: 1px solid var(--line); }
.status, .mark { white-space: nowrap; }
.status::before, .mark::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 50%; background: var(--pin, var(--tone)); }
.share { display: flex; gap: 2px; height: 10px; margin-bottom: 14px; border-radius: 5px; overflow: hidden; }
.share i { min-width: 4px; background: var(--tone); }

.key { display: flex; flex-wrap: wrap; gap: 2px 18px; font-size: 12.5px; }
.mark.buggy::before, .mark.clean::before { border-radius: 2px; }
.strip { display: flex; gap: 8px; padding: 8px 4px 0; font-size: 12px; color: var(--soft); }
.strip > div { min-width: 38px; white-space: nowrap; }
.bars { display: flex; gap: 1px; height: 84px; }
.bars button { flex: 1; position: relative; display: flex; align-items: end; margin-bottom: 15px; border-radius: 2px; }
.bars button:hover, .bars [aria-pressed=true] { background: var(--line); }
.bars i { flex: 1; min-height: 6px; background: var(--tone); border-radius: 2px 2px 0 0; }
.bars button::after { content: ""; position: absolute; left: calc(50% - 4.5px); bottom: -13px; width: 9px; height: 9px; border-radius: 50%; background: var(--pin, none); }
.about ul { margin: 2px 0 0; padding-left: 20px; }

.action { margin-top: 10px; border-left: 3px solid var(--tone); padding-left: 14px; }
.action > summary > * { display: inline; margin-right: 10px; }
.action > summary span { color: var(--soft); }
.finding { border-top: 1px solid var(--line); padding: 7px 8px 7px 0; }
.finding:first-child { margin-top: 6px; }
.finding summary { display: flex; }
.finding summary::before { content: "▸"; flex: 0 0 14px; color: var(--soft); }
.finding[open] summary::before { content: "▾"; }
.finding p { margin-left: 14px; }
.finding summary:hover > span > code { color: var(--blue); }
.finding summary > span:first-child { flex: 1; min-width: 0; margin-right: 16px; }
.finding summary > span > code { font-weight: 600; }
.finding small { display: block; font-size: 13px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.finding[open] small { display: none; }
.finding em { font-size: 11px; font-style: normal; padding: 0 7px; border: 1px solid var(--line); border-radius: 9px; color: var(--soft); white-space: nowrap; }
.extent { white-space: nowrap; }
.foot, .controls { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 14px; }
.foot button, .controls > :not(output), #more { border: 1px solid var(--line); border-radius: 6px; padding: 5px 10px; background: var(--card); }
#search { flex: 0 1 280px; } output { margin-left: auto; } #more { margin-top: 10px; }

table { width: 100%; min-width: 620px; margin-top: 8px; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 8px; border-bottom: 1px solid var(--line); text-align: left; }
th { white-space: nowrap; color: var(--soft); }
th:nth-child(n+4), td:nth-child(n+4) { text-align: right; }
[aria-sort] { color: var(--ink); }
[aria-sort=ascending] button::after { content: " ↑"; } [aria-sort=descending] button::after { content: " ↓"; }
td button::before { content: "▸"; display: inline-block; width: 14px; color: var(--soft); }
td [aria-expanded=true]::before { content: "▾"; }
.details td { background: var(--page); } .details ul { margin: 0; } .details li::marker { color: var(--tone); }
`;
