const assert = require("node:assert/strict");
const fc = require("fast-check");
const { entry, item, name, section, text, title } = require("../../../dist/src/report/document");
const { renderComment } = require("../../../dist/src/report/github/comment");
const { render } = require("../../../dist/src/report/render");

const comment = (blocks, limit) => [...renderComment(blocks, limit)].join("");
const times = (length, make) => Array.from({ length }, (_, index) => make(index)).flat();
const finding = (id, resources) => [
    entry(name(id)),
    text(`${"It changes. ".repeat(30)}Do not apply that.`),
    ...times(resources, (index) => item(name(`resource-${index}`))),
];

describe("Markdown for a comment", () => {
    it("is untouched where it fits", () => {
        const blocks = [title("bad", "Not ready"), section("bad", "Fix"), ...finding("a", 100)];
        assert.equal(comment(blocks), [...render(blocks, "markdown", {})].join(""));
    });

    it("shortens long lists before it drops a finding", () => {
        const blocks = [title("bad", "Not ready"), section("bad", "Fix"), ...finding("a", 9000), ...finding("b", 3)];
        const result = comment(blocks);
        const shown = result.match(/^- `resource/gm).length - 3;
        assert.ok(result.includes(`- ${9000 - shown} more lines left out\n\n#### \`b\``));
        assert.match(result, /Shortened to fit one GitHub comment/);
    });

    it("drops whole findings from the end, counts them, and keeps every section", () => {
        const result = comment([
            title("bad", "Not ready"),
            section("bad", "Fix"),
            ...times(400, (index) => finding(`fix-${index}`, 2)),
            section("warning", "Not checked"),
            item(name("broken.json"), ": it is empty."),
        ]);
        const shown = result.match(/^#### /gm).length;
        assert.ok(result.length <= 65_536 && result.length > 60_000, `${result.length}`);
        assert.equal(result.match(/Do not apply that/g).length, shown);
        assert.ok(
            result.includes(`Left out here: ${400 - shown} more entries.\n\n### Not checked\n\n- \`broken.json\``),
        );
    });

    it("always fits, and says so whenever it cuts", () => {
        const words = fc.tuple(fc.constantFrom("a", "é", "😀", "`", "\n"), fc.nat(1500));
        const block = fc
            .tuple(fc.constantFrom(entry, text, item, item, item), words)
            .map(([make, [letter, length]]) => make(name(letter.repeat(length))));
        const sections = fc.array(fc.array(block, { maxLength: 30, size: "max" }), { maxLength: 10 });
        const fits = (all) => {
            const blocks = [title("bad", "Verdict"), ...all.flatMap((each) => [section("bad", "Part"), ...each])];
            const result = comment(blocks, 5000);
            assert.ok(Buffer.byteLength(result) <= 5000);
            assert.equal(result.match(/^### Part$/gm)?.length ?? 0, all.length);
            if (result !== [...render(blocks, "markdown", {})].join("")) assert.match(result, /Shortened to fit/);
        };
        fc.assert(fc.property(sections, fits), { seed: 15, numRuns: 60 });
    });
});
