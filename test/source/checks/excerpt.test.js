const assert = require("node:assert/strict");
const fc = require("fast-check");
const { excerptOf } = require("../../../dist/src/source/checks/excerpt");
const { checkReport, textOf } = require("../../support/reports");
const { folderWith, py, ts } = require("../../support/source-programs");

/** The finding is on the word `flag`. */
function shown(text, runtime = "nodejs") {
    const start = text.search(/["']?flag/);
    const span = { file: { text, language: { runtime } }, start, end: text.length };
    const excerpt = excerptOf(span, { ...span, start: 0 });
    return excerpt && [excerpt.text, excerpt.text.slice(excerpt.start, excerpt.start + excerpt.length)];
}

describe("the source line in a report", () => {
    for (const [text, line, runtime] of [
        ['a();\r\n\tnew B("b", { flag: true, n: 3 });\r\nc();', "new B(…, { flag: true, n: 3 });"],
        ["f({ pin: 123456, flag: 'it\\'s' }); // hunter2", "f({ pin: …, flag: … }); …"],
        ["f({ flag: `hunter2", "f({ flag: …"],
        ["`a\nhunter2`, flag: 1", "… flag: 1"],
        ['"""a\nhunter2""", flag="""hunter2', "… flag=…"],
        ["/* a\nhunter2 */ flag: /hunter2/", "… flag: …"],
        [`f("${"hunter2".repeat(50)}", flag="${"hunter2".repeat(50)}")`, "… flag=…"],
        ["  - { password: hunter2, flag: hunter2 }", "flag: …", "yaml"],
    ]) {
        it(`is ${line}`, () => assert.deepEqual(shown(text, runtime), [line, "flag"]));
    }

    it("keeps a quoted key, and shows nothing of a value", () => {
        assert.deepEqual(shown('{"a": "b", "flag": "c"}'), ['{…: …, "flag": …}', '"flag"']);
        assert.equal(shown('f("flag is secret")'), undefined);
        assert.equal(shown("key: flag is secret", "yaml"), undefined);
    });

    it("shows nothing of a string that the code is embedded in", async () => {
        const [read, call] = ['gcp.gkehub.Membership("m").description', "gcp.tpu.get_tensorflow_versions()"];
        const programs = [
            py(`f"hunter2 {${call}} hunter2"`),
            py(`f"""\nhunter2 {${read}} hunter2\n"""`),
            ts(`\`\nhunter2 $\u007bnew ${read}} hunter2\n\`;`),
            ts("`\nhunter2 $\u007bgcp.serviceaccount.getAccountKey({ project: 'hunter2' })} hunter2`;"),
        ];
        for (const files of programs) {
            const text = textOf(await checkReport(folderWith(files), { to: "10.1.0" }));
            assert.match(text, /\^\^\^/);
            assert.doesNotMatch(text, /hunter2/);
        }
    });

    it("never holds what is inside a string", () => {
        const filler = fc.string({ unit: fc.constantFrom(..."'\"`\\/#* :=(\n"), maxLength: 4 });
        const literal = fc.tuple(filler, filler).map((around) => JSON.stringify(around.join("hunter2")));
        const isClean = (before, after) => !shown(`f(${before}, flag: ${after})`).join().includes("hunter2");
        fc.assert(fc.property(literal, literal, isClean), { seed: 1, numRuns: 500 });
    });
});
