const assert = require("node:assert/strict");
const { markdownCode } = require("../../dist/src/report/escape");
const { render } = require("../../dist/src/report/render");
const { secret } = require("../support/analysis");
const { FLOW_LOGS, scan, stackOf, subnet, topic } = require("../support/command");

const TO_9 = ["--to", "9.0.0"];
const FORMATS = ["text", "markdown", "json", "sarif"];

describe("scan's reports", () => {
    const subnets = Array.from({ length: 8 }, (_, index) =>
        subnet(`net-${index}`, { sourcePosition: "project:///a net.ts#7,1" }),
    );
    const files = {
        "big.json": stackOf(
            "8.41.1",
            [
                ["projects.Service", "api", { service: "run.googleapis.com" }],
                ["bigtable.TableIamMember", "reader", { instance: "main" }],
                ...subnets,
            ],
            "big",
        ),
        "clean.json": stackOf("8.41.1", [topic()], "clean"),
        "small.json": stackOf("8.41.1", [subnet()], "small"),
    };

    it("give the verdict, then what to fix now, with the bump and later, then the stacks", () => {
        const { stdout, stderr } = scan(files, TO_9);
        assert.match(stdout, /^Not ready for pulumi-gcp 9.0.0: 2 of 3 stacks need fixes.\n/);
        assert.deepEqual(stdout.match(/^.+(?=\n---)/gm), [
            "Fix now, on today's version",
            "Fix with the bump",
            "Decide before the bump",
            "Stacks",
        ]);
        assert.ok(stdout.includes(`${FLOW_LOGS} (breaking-change, 9 resources in 2 stacks)`));
        assert.equal(stdout.split("`enableFlowLogs` is set").length, 2);
        assert.match(stdout, /- a net.ts:7 \(net-0, net-1, net-2 and 5 more in shop\/big\)\n/);
        assert.match(stdout, /\nReady \(1\)\n {2}- shop\/clean, on 8.41.1\.\n/);
        assert.equal(stdout.includes("\x1b"), false);
        assert.match(stderr, /^Scanning file 1 of 3/);
    });

    it("list every resource with --all", () => {
        assert.match(scan(files, [...TO_9, "--all"]).stdout, /net-7 in shop\/big\)\n {2}- apps in shop\/small\n/);
    });

    it("say ready only when nothing was missed", () => {
        const ready = { "a.json": files["clean.json"] };
        assert.match(scan(ready, TO_9).stdout, /^Ready for pulumi-gcp 9.0.0/);
        assert.match(
            scan({ ...ready, "b.json": "" }, TO_9).stdout,
            /^Cannot call this ready.*Not checked\n-+\n- b.json: it is empty/s,
        );
    });

    it("set a possible break apart from what only needs a look", () => {
        const { stdout, status } = scan({ "a.json": stackOf(null, [subnet()]) }, TO_9);
        assert.equal(status, 2);
        assert.match(stdout, /May replace or break\n-+\n\napps in shop\/dev: Possibly: `enableFlowLogs`/);
    });

    it("count the stacks without gcp in one line", () => {
        const empty = { version: 3, deployment: {} };
        const { stdout } = scan({ "a.json": files["clean.json"], "b.json": empty, "c.json": empty }, TO_9);
        assert.match(stdout, /\n2 stacks have no gcp resources\.\n/);
        assert.doesNotMatch(stdout, /b\.json/);
    });

    const odd = "a\x1b[2J\n# Ready\u202e\u009b`<img> @all [x](y) {0}";
    const oddFiles = { "a.json": stackOf("8.41.1", [subnet(odd)]) };
    const expected = {
        text: "\na\\u001b[2J\\u000a# Ready\\u202e\\u009b`<img> @all [x](y) {0} in shop/dev",
        markdown: "#### `` a\\u001b[2J\\u000a# Ready\\u202e\\u009b`<img> @all [x](y) {0} `` in `shop/dev`",
        json: "a\\u001b[2J\\n# Ready\\u202e\\u009b`<img> @all [x](y) {0}",
        sarif: "@all \\\\[x\\\\](y) {{0}}",
    };
    for (const format of FORMATS) {
        it(`keep names as text in ${format}`, () => {
            const { stdout } = scan(oddFiles, [...TO_9, "--format", format]);
            assert.ok(stdout.includes(expected[format]), stdout);
            assert.doesNotMatch(stdout.replaceAll("\n", ""), /[\p{Cc}\p{Bidi_Control}]/u);
        });

        it(`print no value in ${format}`, () => {
            const inputs = {
                topic: "hunter2",
                payloadFormat: secret("hunter2"),
                customAttributes: { hunter2: "hunter2" },
            };
            const state = stackOf("8.41.1", [
                ["storage.Notification", "n", inputs, { id: "hunter2", outputs: inputs }],
            ]);
            const { stdout, stderr } = scan({ "a.json": state, "b.json": '{"password": hunter2}' }, [
                ...TO_9,
                "--format",
                format,
            ]);
            assert.match(stdout, /validation:storage.Notification.topic/);
            assert.doesNotMatch(stdout + stderr, /hunter2/);
        });
    }

    it("fence a name with more backticks than it has", () => {
        assert.equal(markdownCode("``a"), "``` ``a ```");
    });

    it("colour and wrap for a terminal, without breaking an id", () => {
        const blocks = [
            { kind: "title", tone: "bad", spans: ["No"] },
            { kind: "item", spans: ["one two three four five six ", { name: FLOW_LOGS }] },
        ];
        assert.deepEqual(
            [...render(blocks, "text", { colour: true, width: 24 })],
            ["\x1b[1m\x1b[31mNo\x1b[39m\x1b[22m\n", `- one two three four\n  five six\n  ${FLOW_LOGS}\n`],
        );
    });
});
