const assert = require("node:assert/strict");
const { matchPaths, matchResources } = require("../../../../dist/tools/generate/provider/names");
const { inputsOf, readSchema } = require("../../../../dist/tools/generate/provider/schema");
const { toSnapshot } = require("../../../../dist/tools/generate/provider/snapshot");
const { schemaOf } = require("../../../support/fake-provider");

const sdkOf = (inputs, own = {}) =>
    new Map([["", own], ...Object.entries(inputs).map(([path, input]) => [path, { input }])]);

describe("reading a provider's schema", () => {
    it("tells inputs from outputs, and blocks from attributes of objects", () => {
        const attributes = [
            { name: "id", type: '"string"', optional: true, computed: true },
            { name: "link", type: '"string"', computed: true },
            { name: "range", type: '["list",["object",{"cidr":"string"}]]', optional: true },
        ];
        const empty = { attributes: [], nested: [] };
        const nested = [
            { name: "timeouts", nesting: 1, block: empty },
            { name: "rule", nesting: 3, min: 1, max: 4, block: empty },
        ];
        const inputs = inputsOf(readSchema({ version: 0, block: { attributes, nested } }).fields);
        assert.deepEqual([...inputs.keys()], ["range", "range.cidr", "rule"]);
        const { shape, required, maxItems, block } = inputs.get("rule");
        assert.deepEqual(
            [shape, required, maxItems, block, inputs.get("range").block],
            ["set", true, 4, true, undefined],
        );
    });
});

describe("matching names", () => {
    for (const [terraform, pulumi] of Object.entries({
        backend: "backends",
        policy: "policies",
        public_key: "publicKeys",
        request_cookie: "requestCookies",
        address: "addresses",
        index: "indices",
        matching_criteria: "matchingCriterias",
        radius: "radii",
        prf: "prves",
        transports: "transport",
        google_sheets_options: "googleSheetsOptions",
        dataset: "authorizedDataset",
    })) {
        it(`maps the block ${terraform} to ${pulumi}`, () => {
            const { fields } = schemaOf({ [terraform]: { fields: { ip_v4: {} } } });
            const matches = matchPaths(fields, sdkOf({ [pulumi]: "object", [`${pulumi}.ipV4`]: "string" }));
            assert.equal(matches.get(`${terraform}.ip_v4`), `${pulumi}.ipV4`);
        });
    }

    it("prefers the exact name, and gives a single value no plural", () => {
        const { fields } = schemaOf({ rule: { shape: "list" }, rules: { shape: "list" }, zone: {} });
        const matches = matchPaths(fields, sdkOf({ rules: "list<string>", zones: "list<string>" }));
        assert.deepEqual([...matches], [["rules", "rules"]]);
    });

    it("matches resources by letters, likeness and alias, and leaves strangers alone", () => {
        const fields = (...names) => schemaOf(Object.fromEntries(names.map((name) => [name, {}]))).fields;
        const types = new Map([
            ["google_compute_disk", fields("size")],
            ["google_project_iam_member", fields("project", "role", "member")],
            ["google_project_iam_binding", fields("project", "role", "members")],
            ["google_project_gadget", fields("shape")],
        ]);
        const iam = { project: "string", role: "string", member: "string" };
        const sdk = new Map([
            ["compute.Disk", sdkOf({ size: "int" }, { aliases: ["gcp:compute/disc:Disc"] })],
            ["compute.Disc", sdkOf({ size: "int" }, { token: "gcp:compute/disc:Disc" })],
            ["projects.IAMBinding", sdkOf(iam)],
            ["projects.IAMMember", sdkOf(iam)],
            ["projects.Widget", sdkOf({ shape: "string" })],
        ]);
        assert.deepEqual(Object.fromEntries(matchResources(types, sdk)), {
            "compute.Disk": "google_compute_disk",
            "compute.Disc": "google_compute_disk",
            "projects.IAMBinding": "google_project_iam_binding",
            "projects.IAMMember": "google_project_iam_member",
        });
    });
});

describe("a release's snapshot", () => {
    const schema = schemaOf({
        disk_type: {},
        lost: {},
        silent: {},
        rule: { shape: "set", maxItems: 5, fields: {} },
        box: { maxItems: 1, fields: {} },
    });
    const facts = new Map(
        Object.entries({
            disk_type: { default: "SSD", replaces: true, allowed: null, rules: { conflictsWith: ["lost", "rule"] } },
            rule: { open: true, rules: {} },
        }),
    );
    const readings = { schemas: { google_a_b: schema }, of: () => ({ facts, crashed: false }) };
    const sdk = new Map([
        ["a.B", sdkOf({ diskType: "string", silent: "string", rules: "list<object>", box: "object" })],
        ["A.B", sdkOf({}, { renamedTo: "a.B" })],
    ]);
    const plain = (snapshot) => JSON.parse(JSON.stringify(Object.fromEntries(snapshot.get("a.B"))));

    it("has Pulumi's paths, leaves out what is unmeasured, and counts it", () => {
        const { snapshot, counts } = toSnapshot(readings, sdk, new Map());
        assert.deepEqual([...snapshot.keys()], ["a.B"]);
        assert.deepEqual(plain(snapshot), {
            "": { terraform: "google_a_b" },
            diskType: { default: "SSD", replaces: true, allowed: null, rules: { conflictsWith: ["rules"] } },
            silent: {},
            rules: { computed: true, unordered: true, maxItems: 5, rules: { conflictsWith: ["diskType"] } },
            box: {},
        });
        const { inputs, unmappedInputs, unmeasuredDefaults, unmeasuredReplacement, unmeasuredRules } = counts;
        assert.deepEqual(
            [inputs, unmappedInputs, unmeasuredDefaults, unmeasuredReplacement, unmeasuredRules],
            [4, 1, 1, 1, 2],
        );
    });

    it("keeps a block computed through a release that refuses to plan it", () => {
        const { snapshot } = toSnapshot(readings, sdk, new Map());
        const refusing = { ...readings, of: () => ({ facts: new Map(), crashed: false }) };
        assert.equal(plain(toSnapshot(refusing, sdk, new Map(), snapshot).snapshot).rules.computed, true);
    });

    it("keeps upgradeReplaces until a plan shows that it is fixed", () => {
        const next = (answers, earlier) => toSnapshot(readings, sdk, new Map(answers), earlier).snapshot;
        const first = next([["google_a_b disk_type", true]]);
        const flags = [first, next([], first), next([["google_a_b disk_type", false]], first)];
        assert.deepEqual(
            flags.map((snapshot) => plain(snapshot).diskType.upgradeReplaces),
            [true, true, undefined],
        );
    });
});
