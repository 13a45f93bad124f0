// The reader asks the parser's WebAssembly directly. Its answers must be those of the library's own nodes.
const assert = require("node:assert/strict");
const { withTree } = require("../../../dist/src/source/syntax/tree");
const { parserFor } = require("../../../dist/src/source/syntax/tree-sitter");

const SCRIPT = `// é😀\nimport * as g from "x";\nconst a = { "é😀": 1, /* b */ b, ...c, d: \`x\${y}\` };\nnew g.h.M("m", a?.b ?? [1]);\n`;
const SAMPLES = {
    javascript: SCRIPT,
    typescript: `${SCRIPT}export class A<T> extends B { constructor(private readonly x: T) { super(x as never); } }`,
    tsx: `${SCRIPT}const e = <a b="é">{c}</a>;`,
    python: `\uFEFF# é😀\r\nimport a.b as c\r\ndef f(x, *y, **z):\r\n    return c.M("é😀", \\\r\n        k={"a": f"{x}"})  # b\r\n`,
    go: `package main\n// é😀\nimport p "a/b"\nfunc f() { x, err := p.New("é😀", &p.Args{ /* b */ A: []int{1}}) }\n`,
};

function assertSame(ours, theirs, fields) {
    assert.deepEqual([ours.type, ours.start, ours.end], [theirs.type, theirs.startIndex, theirs.endIndex]);
    assert.equal(ours.text, theirs.text);
    for (const name of fields) {
        const [field, expected] = [ours.field(name), theirs.childForFieldName(name)];
        assert.deepEqual([field?.type, field?.start], [expected?.type, expected?.startIndex], name);
    }
    for (const { type } of theirs.children) assert.ok(ours.has(type), type);
    assert.ok(!ours.has("no such token"));
    const children = theirs.namedChildren.filter(({ type }) => type !== "comment" && type !== "line_continuation");
    assert.equal(ours.children.length, children.length);
    for (const [index, child] of children.entries()) assertSame(ours.child(index), child, fields);
}

describe("the view of a parser's tree", () => {
    for (const [grammar, text] of Object.entries(SAMPLES)) {
        it(`agrees with the library on ${grammar}`, async () => {
            const parser = await parserFor(grammar);
            const tree = parser.parse(text);
            const fields = [...tree.language.fields.filter(Boolean), "no such field"];
            withTree(parser, text, (root) => assertSame(root, tree.rootNode, fields));
            tree.delete();
        });
    }

    it("still answers after a large file has made the parser's memory grow", async () => {
        const parser = await parserFor("javascript");
        const items = 400_000;
        withTree(parser, "first(1);", (small) => {
            withTree(parser, `[${"a,".repeat(items)}last];`, (large) => {
                const list = large.child(0).child(0);
                assert.deepEqual([list.children.length, list.child(-1).text], [items + 1, "last"]);
            });
            assert.equal(small.child(0).child(0).field("function").text, "first");
        });
    });
});
