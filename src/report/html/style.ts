// Each status and action sets `--tone`, which its dot, bar or border takes.
export const STYLE = `
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b2230; --soft: #5b6576; --line: #e1e4ea;
  --red: #cf3b3b; --amber: #c98309; --green: #23895a; --blue: #2764d8; --violet: #8250c8; --grey: #98a1b0; --tone: var(--ink); }
@media (prefers-color-scheme: dark) { :root { --page: #12161d; --card: #1b212b; --ink: #e5e9f0; --soft: #9ba6b8; --line: #2e3746;
  --red: #f07070; --amber: #e5ac3f; --green: #4cbf8a; --blue: #74a4ff; --violet: #b08ce8; --grey: #667183; } }
.needs-fixes, .bad, .buggy { --tone: var(--red); }
.review, .warning { --tone: var(--amber); }
.ready, .good, .clean { --tone: var(--green); }
.not-fully-checked, .coverage { --tone: var(--violet); }
.at-target { --tone: var(--blue); }
.no-gcp, .idle, .exempted, #progress { --tone: var(--grey); }
.target { --pin: var(--ink); } .recommended { --pin: var(--blue); } .stop { --pin: var(--amber); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 1120px; margin: auto; padding: 20px 16px; display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
header, section { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 18px 22px; }
h1 { margin: 0; font-size: 21px; line-height: 1.3; border-left: 4px solid var(--tone); padding-left: 12px; }
h2 { margin: 0 0 8px; font-size: 16px; }
h3 { margin: 0; font-size: 14px; }
p, ul { margin: 6px 0 0; }
p.item { display: list-item; margin: 2px 0 0 20px; }
code { font: 12.5px ui-monospace, Menlo, Consolas, monospace; }
a { color: var(--blue); }
button, input, select { font: inherit; color: inherit; }
button, summary { cursor: pointer; }
small, footer, .extent, .key { color: var(--soft); }
footer { text-align: center; font-size: 12px; }
section, details { scroll-margin-top: 100px; }

.tiles { display: flex; flex-wrap: wrap; gap: 10px 30px; margin: 16px 0 12px; }
.tiles a { display: grid; color: inherit; text-decoration: none; }
.tiles b { font-size: 26px; line-height: 1.2; }
.status::before, .mark::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 50%; background: var(--pin, var(--tone)); }
.share { display: flex; gap: 2px; height: 10px; margin-bottom: 14px; border-radius: 5px; overflow: hidden; }
.share i { min-width: 4px; background: var(--tone); }

.key { display: flex; flex-wrap: wrap; gap: 2px 18px; font-size: 12.5px; }
.mark.buggy::before, .mark.clean::before { border-radius: 2px; }
.strip { display: flex; gap: 8px; padding: 8px 4px; font-size: 12px; color: var(--soft); }
.strip > div { min-width: 28px; white-space: nowrap; }
.bars { display: flex; gap: 1px; height: 84px; }
.bars span { flex: 1; position: relative; display: flex; align-items: end; margin-bottom: 15px; border-radius: 2px; cursor: pointer; }
.bars span:hover { background: var(--line); }
.bars .chosen { outline: 2px solid var(--ink); z-index: 1; }
.bars i { flex: 1; min-height: 6px; background: var(--tone); border-radius: 2px 2px 0 0; }
.bars span::after { content: ""; position: absolute; left: calc(50% - 4.5px); bottom: -13px; width: 9px; height: 9px; border-radius: 50%; background: var(--pin, none); }

.foot, .controls { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 14px; }
.controls h2 { margin: 0 auto 0 0; }
button, input, select { max-width: 100%; border: 1px solid var(--line); border-radius: 6px; padding: 4px 10px; background: var(--card); }
#filter { position: sticky; top: 0; z-index: 2; padding: 8px 0; margin: -8px 0; background: var(--page); }
#q { flex: 1 1 220px; } #shown { margin-left: auto; } .more, #rows { margin: 8px 0; }

summary { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 12px; position: relative; padding: 3px 0 3px 16px; }
summary::before { content: "▸"; position: absolute; left: 0; color: var(--soft); }
details[open] > summary::before { content: "▾"; }
summary:hover { background: var(--page); }
.body { margin: 0 0 8px 16px; }
.group { margin-top: 10px; border-left: 3px solid var(--tone); padding-left: 12px; }
.group > .body { margin-left: 0; }
.finding, .stack { border-top: 1px solid var(--line); padding: 3px 0; }
.what { flex: 1 1 260px; min-width: 0; }
.what > code { font-weight: 600; }
.what small { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; font-size: 13px; }
#about p { margin-bottom: 6px; }
.finding[open] .what small { display: none; }
.resource > summary span { color: var(--soft); }
.resource .foot code { flex: 1 1 260px; }
.stack > summary { display: grid; grid-template-columns: 2fr 1.3fr 0.7fr 2fr; }
@media (max-width: 640px) {
  main { padding: 10px 8px; } header, section { padding: 12px; } .body { margin-left: 8px; } .bars { gap: 0; }
  #filter { position: static; } .tiles { column-gap: 16px; }
  .stack > summary { display: flex; } .stack > summary b { flex-basis: 100%; }
}
`;
