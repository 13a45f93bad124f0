const assert = require("node:assert/strict");
const { symlinkSync, truncateSync } = require("node:fs");
const path = require("node:path");
const { gzipSync } = require("node:zlib");
const { InputError } = require("../../dist/src/model/errors");
const { findStateFiles } = require("../../dist/src/state/find-files");
const { parsePosition } = require("../../dist/src/model/position");
const { toStack } = require("../../dist/src/state/document");
const { readStack } = require("../../dist/src/state/stack");
const {
    checkpointOf,
    folderWith,
    REAL_ZSTD,
    run,
    stackOf,
    subnet,
    topic,
    urnOf,
    zstdFrame,
} = require("../support/command");

const fileWith = (content) => path.join(folderWith({ "stack.json": content }), "stack.json");
const state = stackOf("8.41.1", [subnet("café")]);
const text = JSON.stringify(state, null, 4);
const utf16 = (content) => Buffer.from(content, "utf16le");
const WARNING = "warning: A new version of Pulumi is available. To upgrade from '3.125.0', run\n   $ brew upgrade\n";

describe("reading state", () => {
    const forms = {
        "an export": text,
        "version 4": { ...state, version: 4, features: ["taint"] },
        "a checkpoint": checkpointOf(state),
        gzip: gzipSync(text),
        zstd: zstdFrame([Buffer.from(text)]),
        "a byte-order mark": `\uFEFF${text}`,
        CRLF: text.replaceAll("\n", "\r\n"),
        "UTF-16": utf16(`\uFEFF${text}\r\n`),
        "big-endian UTF-16": utf16(`\uFEFF${text}`).swap16(),
        "a warning above": WARNING + text,
        "a warning with brackets above": `[WARN] cannot read {config}\n${text}`,
        "a warning below": `${text}\n${WARNING}`,
        "a Markdown fence": `\`\`\`json\n${text}\n\`\`\`\n`,
        "all at once": gzipSync(utf16(`\uFEFF${WARNING}${text}`.replaceAll("\n", "\r\n"))),
    };
    for (const [form, content] of Object.entries(forms)) {
        it(`reads ${form}`, async () => {
            const { name, resources } = await readStack(fileWith(content));
            const { urn, version, inputs } = resources[1];
            assert.deepEqual(
                [name, urn, version, inputs],
                ["shop/dev", urnOf("compute.Subnetwork", "café"), "8.41.1", { enableFlowLogs: true }],
            );
        });
    }

    it("reads what the zstd tool wrote", async () => {
        const [{ type, version }] = (await readStack(fileWith(REAL_ZSTD))).resources;
        assert.deepEqual([type, version], ["gcp:iap/brand:Brand", "9.37.0"]);
    });

    it("reads a stack that was never deployed", () => {
        for (const empty of [
            { deployment: { manifest: {} } },
            { deployment: null },
            { checkpoint: { stack: "dev" } },
        ]) {
            assert.deepEqual(toStack({ version: 3, ...empty }).resources, []);
        }
    });

    const nested = (levels) =>
        text.replace('"enableFlowLogs": true', `"a": ${"[".repeat(levels)}${"]".repeat(levels)}`);
    const wrongChecksum = Buffer.concat([REAL_ZSTD.subarray(0, -4), Buffer.from("oops")]);
    const faults = {
        "an empty file": ["", /is empty/],
        "UTF-16 without a mark": [utf16(text), /not valid JSON at line 1/],
        "a mark alone": ["\uFEFF\r\n", /is empty/],
        "an error message": ["error: no stack named 'dev' found\n", /holds no JSON object/],
        "a secret where JSON should be": [
            '{\n"first": 1,\n"password": hunter2,\n"last": 2\n}',
            /^it is not valid JSON at line 3$/,
        ],
        "a missing comma": ['{\n"a": 1\n"hunter2": 2}', /^it is not valid JSON at line 3$/],
        "two exports in one file": [`${text}\n${text}`, /more text after the JSON/],
        "an export and the start of another": [`${text}\n${WARNING}{ "version": 3,`, /more text after the JSON/],
        "a package.json": [{ name: "app", version: "1.0.0" }, /not a Pulumi stack export/],
        "a Terraform state": [{ version: 4, resources: [] }, /not a Pulumi stack export/],
        "another tool's deployment": [{ version: 3, deployment: { replicas: 2 } }, /not a Pulumi stack export/],
        "a list": [[state], /not a Pulumi stack export/],
        "a newer version": [{ ...state, version: 5 }, /state version 5/],
        "resources that are no list": [{ version: 3, deployment: { resources: {} } }, /`resources` is not a list/],
        "a resource with no type": [stackOf("8.0.0", [subnet("a", { type: 1 })]), /`resources\[1\]` has no `type`/],
        "inputs that are text": [stackOf("8.0.0", [subnet("a", { inputs: "x" })]), /`inputs` that are not an object/],
        "truncated gzip": [gzipSync(text).subarray(0, 60), /gzip data is truncated/],
        "truncated zstd": [REAL_ZSTD.subarray(0, 60), /zstd data is truncated/],
        "a wrong zstd checksum": [wrongChecksum, /zstd data is truncated or damaged/],
        "deep nesting": [nested(100), /over the limit of 100 levels/],
        "deep nesting that never closes": ["[".repeat(5000), /over the limit of 100 levels/],
        "a zstd bomb": [zstdFrame(Array(4096).fill(2 ** 17)), /unpacked size is over the limit of 256 MiB/],
        "a gzip bomb": [
            Buffer.concat(Array(512).fill(gzipSync(Buffer.alloc(2 ** 20)))),
            /unpacked size is over the limit of 256 MiB/,
        ],
    };
    for (const [fault, [content, cause]] of Object.entries(faults)) {
        it(`names the cause for ${fault}`, async () => {
            await assert.rejects(readStack(fileWith(content)), (error) => {
                assert.ok(error instanceof InputError);
                assert.match(error.message, cause);
                return true;
            });
        });
    }

    it("calls a file truncated wherever it is cut", async () => {
        for (let length = 1; length < text.length; length += 3) {
            await assert.rejects(readStack(fileWith(text.slice(0, length))), /truncated/, `cut at ${length}`);
        }
    });

    it("allows nesting up to the limit", async () => {
        assert.equal((await readStack(fileWith(nested(95)))).resources.length, 2);
    });

    it("refuses what is past a limit before it takes the memory", () => {
        const dir = folderWith({
            "big.json": "",
            "deep.json": "[".repeat(2e7),
            "wide.json": `[${"{},".repeat(6e6)}{}]`,
        });
        truncateSync(path.join(dir, "big.json"), 2 ** 30);
        const { status, stderr } = run(["scan", dir], { nodeArgs: ["--max-old-space-size=64"] });
        assert.equal(status, 2);
        assert.match(stderr, /big.json: .*256 MiB.*\n.*deep.json: .*100 levels.*\n.*wide.json: .*10 million/);
    });

    it("skips pending deletes, components and other providers", () => {
        const skipped = [{ delete: true }, { custom: false }, { type: "aws:s3/bucket:Bucket" }];
        const { resources } = toStack(stackOf("8.41.1", [topic(), ...skipped.map((others) => subnet("a", others))]));
        assert.deepEqual(
            resources.map(({ urn }) => urn),
            [urnOf("Provider", "main"), urnOf("pubsub.Topic", "events")],
        );
    });

    it("finds a resource's provider by URN and id, and else by a default provider's name", () => {
        const { resources } = toStack(
            stackOf("9.0.0", [
                ["Provider", "main", { version: "8.41.1" }, { id: "old", delete: true }],
                subnet("new"),
                subnet("old", { provider: `${urnOf("Provider", "main")}::old` }),
                subnet("named", { provider: `${urnOf("Provider", "default_7_38_0")}::gone` }),
                subnet("none", { provider: undefined }),
            ]),
        );
        assert.deepEqual(
            resources.map(({ version }) => version),
            ["9.0.0", "9.0.0", "8.41.1", "7.38.0", undefined],
        );
    });

    it("prefers the program's line to a library's", () => {
        const sourcePosition = "project:///node_modules/vpc/index.js#4,1";
        const stackTrace = [{ sourcePosition }, { sourcePosition: "project:///my%20net.ts#12,5" }];
        const { resources } = toStack(stackOf("9.0.0", [subnet("a", { sourcePosition, stackTrace })]));
        assert.deepEqual(parsePosition(resources[1].position), { file: "my net.ts", line: 12 });
    });
});

describe("finding state files", () => {
    const filesIn = (dir, ...starts) =>
        findStateFiles(starts.map((start) => path.join(dir, start))).files.map((file) => path.relative(dir, file));
    const folderOf = (names) => folderWith(Object.fromEntries(names.map((name) => [name, ""])));

    for (const root of [".pulumi", "copy-of-bucket"]) {
        it(`reads only the current checkpoints of a backend in ${root}`, () => {
            const current = ["stacks/backups/dev.json", "stacks/shop/dev.json.gz", "stacks/shop/prod.json.zst"];
            const others = ["history/shop/dev/1.checkpoint.json", "backups/shop/dev.1.json", "locks/shop/1.json"];
            const beside = ["stacks/shop/dev.json.bak", "stacks/shop/dev.json.attrs", "stacks/shop/._dev.json"];
            const inRoot = (names) => names.map((name) => path.join(root, name));
            const dir = folderOf([...inRoot([...current, ...others, ...beside]), "node_modules/a/package.json"]);
            assert.deepEqual(filesIn(dir, "."), inRoot(current));
            assert.deepEqual(filesIn(dir, root), inRoot(current));
        });
    }

    it("reads a named file whatever it is called, and each file once", () => {
        const dir = folderOf(["a.json", "b.txt"]);
        symlinkSync(dir, path.join(dir, "loop"));
        assert.deepEqual(filesIn(dir, ".", "a.json", "b.txt"), ["a.json", "b.txt"]);
    });

    it("reports a folder with no state in it", () => {
        const dir = folderOf(["notes.txt"]);
        assert.match(findStateFiles([dir]).problems[0].reason, /holds no state files/);
    });
});
