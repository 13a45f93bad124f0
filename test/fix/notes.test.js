// Each note's `edit` is made on the note's own trigger, written as a TypeScript program.
const assert = require("node:assert/strict");
const { listOf } = require("../../dist/src/model/collections");
const { leafOf } = require("../../dist/src/model/paths");
const { isBefore } = require("../../dist/src/model/versions");
const { dataset } = require("../support/analysis");
const { findings, fix, ts } = require("../support/source-programs");

describe("the edits in notes", () => {
    for (const note of dataset.notes.all.filter(({ edit }) => edit && edit.do !== "nothing")) {
        const [[resource], [path]] = [listOf(note.resource), listOf(note.path)];
        it(`mends ${note.kind}:${resource}.${path}`, async () => {
            const since = note.since ?? note.trigger.to;
            const from = note.trigger.from ?? dataset.sdk.versions.findLast((release) => isBefore(release, since));
            const to = [note.fixSince, note.trigger.to, since].find(Boolean);
            // An edit that moves only some values is tried on the first of them.
            const [value] = note.edit.onlyFor ?? (note.edit.do === "move" ? note.edit.values?.[0] : []) ?? [];
            const inputs = JSON.stringify(
                note.trigger.inputs,
                (key, own) => (key === leafOf(path) ? (value ?? own) : own),
                2,
            );
            const before = ts(`new gcp.${resource}("a", ${inputs});`, from);
            const id = `:${resource}.${path}`;
            assert.notDeepEqual(await findings(before, id, { to }), []);
            const { files } = await fix(before, { to });
            assert.deepEqual(await findings(files, id, { from, to }), []);
        });
    }
});
