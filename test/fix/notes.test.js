// Each note's `edit` is made on the note's own trigger, written as a TypeScript program.
const assert = require("node:assert/strict");
const { listOf } = require("../../dist/src/model/collections");
const { leafOf } = require("../../dist/src/model/paths");
const { isBefore } = require("../../dist/src/model/versions");
const { dataset } = require("../support/analysis");
const { findings, fix, ts } = require("../support/source-programs");

describe("the edits in notes", () => {
    for (const note of dataset.notes.all) {
        // breaks.test.js has the edits that depend on other inputs.
        const edit = listOf(note.edit ?? []).find(
            (each) => (each.do === "nothing" ? each.because : (each.do ?? each.value ?? each.values)) && !each.ifSet,
        );
        if (!edit) continue;
        const [[resource], [path]] = [listOf(note.resource), listOf(note.path)];
        it(`${edit.do === "nothing" ? "says why it leaves" : "fixes"} ${note.kind}:${resource}.${path}`, async () => {
            const since = note.since ?? note.trigger.to;
            const from = note.trigger.from ?? dataset.sdk.versions.findLast((release) => isBefore(release, since));
            const to = [!note.fixedIn && note.fixSince, note.trigger.to, since].find(Boolean);
            // An edit that moves only some values is tried on the first of them.
            const [value] = edit.onlyFor ?? (edit.do === "move" ? edit.values?.[0] : []) ?? [];
            const inputs = JSON.stringify(
                note.trigger.inputs,
                (key, own) => (key === leafOf(path) ? (value ?? own) : own),
                2,
            );
            const before = ts(`new gcp.${resource}("a", ${inputs});`, from);
            const id = `:${resource}.${path}`;
            const found = await findings(before, id, { to });
            assert.notDeepEqual(found, []);
            if (edit.do === "nothing") return assert.ok(found.some(({ fixing }) => fixing.reason === edit.because));
            const { files } = await fix(before, { to, force: true });
            assert.deepEqual(await findings(files, id, { from, to }), []);
        });
    }
});
