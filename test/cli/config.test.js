const assert = require("node:assert/strict");
const path = require("node:path");
const { loadConfig } = require("../../dist/src/cli/config");
const { dataset } = require("../support/analysis");
const { FLOW_LOGS, folderWith, scan, scanJson, stackOf, subnet, topic, urnOf } = require("../support/command");

const load = (content, flags) =>
    loadConfig(
        { config: path.join(folderWith({ "config.json": content }), "config.json"), ...flags },
        dataset.sdk.versions,
    );
const FLAGS = ["--config", "config.json", "--to", "9.0.0"];

describe("scan's config", () => {
    const config = { settings: { targetVersion: "9.0.0", fromVersion: "8.0.0" } };

    it("takes the presets that the pack ships", async () => {
        for (const name of ["advisory", "enforcing"]) {
            const { settings, failOn } = await load(require(`../../examples/${name}.json`));
            assert.deepEqual([settings.target, failOn.length], [dataset.sdk.versions.at(-1), 4]);
        }
    });

    it("gives way to flags", async () => {
        const { settings } = await load(config, { to: "v9.1.0" });
        assert.deepEqual([settings.target, settings.fromVersion], ["9.1.0", "8.0.0"]);
    });

    it("comes before the variable, which comes before the newest release", () => {
        const options = { env: { GCP_UPGRADE_TARGET: "9.2.0" } };
        const files = { "a.json": stackOf("8.41.1", []) };
        assert.equal(scanJson({ ...files, "config.json": config }, FLAGS.slice(0, 2), options).target, "9.0.0");
        assert.equal(scanJson(files, [], options).target, "9.2.0");
        assert.equal(scanJson(files, []).target, dataset.sdk.versions.at(-1));
    });

    it("is read as PowerShell saves it", async () => {
        const text = `\uFEFF${JSON.stringify(config, null, 2).replaceAll("\n", "\r\n")}`;
        for (const encoding of ["utf8", "utf16le"]) {
            assert.equal((await load(Buffer.from(text, encoding))).settings.target, "9.0.0");
        }
    });

    it("is read in every form that the Pulumi CLI takes", async () => {
        for (const content of ["", " \n", "null", { environments: [] }, { version: 2 }]) {
            assert.deepEqual((await load(content)).warnings, []);
        }
        assert.equal((await load({ version: 2, policies: config })).settings.target, "9.0.0");
    });

    it("warns of what a preview would refuse, or would read differently", async () => {
        const warningOf = async (content) => (await load(content)).warnings.join();
        assert.match(await warningOf("\uFEFF{}"), /would refuse it.*byte-order mark/);
        assert.match(await warningOf(Buffer.from("\uFEFF{}", "utf16le")), /would refuse it.*UTF-8/);
        assert.match(await warningOf({ coverage: null }), /would refuse it.*"coverage" is null/);
        assert.match(await warningOf({ environments: ["acme/prod"] }), /ESC environments are not opened/);
        assert.match(
            scan({ "a.json": stackOf("8.41.1", []), "config.json": "\uFEFF{}" }, FLAGS).stderr,
            /would refuse/,
        );
    });

    it("applies Pulumi's own exceptions, by policy and exact URN", () => {
        const targets = [urnOf("compute.Subnetwork", "a"), urnOf("compute.Subnetwork", "*")];
        const match = [
            { policies: ["breaking-change"], targets },
            { policies: ["deprecation"], targets: [urnOf("compute.Subnetwork", "b")] },
        ];
        const files = {
            "a.json": stackOf("8.41.1", [subnet("a"), subnet("b")]),
            "config.json": { version: 2, exceptions: { old: { reason: "Retiring", match } } },
        };
        const { findings, exempted } = scanJson(files, FLAGS);
        assert.deepEqual(
            findings.map(({ urn }) => urn),
            [urnOf("compute.Subnetwork", "b")],
        );
        assert.deepEqual(
            exempted.map(({ urn, exemption }) => [urn, exemption.id]),
            [[targets[0], "old"]],
        );
    });

    const faults = [
        [{ "breaking-chnage": "mandatory" }, /unknown policy "breaking-chnage". Did you mean "breaking-change"/],
        [{ all: "mandatroy" }, /"all" has an unknown level "mandatroy". Did you mean "mandatory"/],
        [{ coverage: { enforcementLevel: 1 } }, /"coverage" has a level that is not text/],
        [{ coverage: { level: "advisory" } }, /"coverage" has no setting "level"/],
        [{ settings: { targetVerison: "9" } }, /"targetVerison". Did you mean "targetVersion"/],
        [{ settings: { targetVersion: "nine" } }, /targetVersion is "nine"/],
        [{ targetVersion: "9" }, /"targetVersion" belongs inside "settings"/],
        ['{ "__proto__": "disabled" }', /unknown policy "__proto__"/],
        ['{ "settings": { "constructor": 1 } }', /Unknown setting "constructor"/],
        [{ exceptions: {} }, /"exceptions" needs "version": 2/],
        [{ version: 3 }, /"version" is not 2/],
        [{ version: 2, settings: {} }, /unknown key "settings"/],
        [
            { version: 2, exceptions: { a: { reason: "r", match: [{ policies: ["x"] }] } } },
            /"a" needs a list of "targets"/,
        ],
        [{ environments: "prod" }, /"environments" is not a list/],
        ['{ "settings": {', /truncated/],
        ["[1]", /not a JSON object/],
        [`{}${" ".repeat(2 ** 25)}`, /over the limit of 32 MiB/],
    ];
    for (const [content, message] of faults) {
        it(`is refused with ${message.source}`, () => assert.rejects(load(content), message));
    }

    it("names the flag that holds a bad version", () => {
        const { status, stderr, stdout } = scan({}, ["--to", "9.0.O"]);
        assert.deepEqual([status, stdout], [2, ""]);
        assert.match(stderr, /^--to is "9.0.O".*Did you mean "9.0.0"/);
    });

    describe("exemptions", () => {
        const state = stackOf("8.41.1", [subnet("legacy-a"), subnet("apps")]);
        const filesWith = (exemption, stack = state) => ({
            "a.json": stack,
            "config.json": {
                settings: { exemptions: [{ id: "input-removed:*", reason: "going away", ...exemption }] },
            },
        });

        it("move findings to a key of their own", () => {
            const { findings, exempted, status } = scanJson(filesWith({ urn: "*::legacy-*" }), FLAGS);
            assert.deepEqual([status, findings.map(({ urn }) => urn)], [1, [urnOf("compute.Subnetwork", "apps")]]);
            assert.deepEqual(
                exempted.map(({ id, urn, exemption }) => [id, urn, exemption.reason]),
                [[FLOW_LOGS, urnOf("compute.Subnetwork", "legacy-a"), "going away"]],
            );
        });

        it("let the scan pass, and are shown", () => {
            const { status, stdout } = scan(filesWith({}), FLAGS);
            assert.equal(status, 0);
            assert.match(
                stdout,
                /Exempted\n-+\n\ninput-removed:\S+ \(2 resources in 1 stack\)\n {2}Reason: going away/,
            );
        });

        it("are reported once they expire", () => {
            const { status, ids } = scanJson(filesWith({ expires: "2020-01-01" }), FLAGS);
            assert.deepEqual([status, ids], [1, [FLOW_LOGS, FLOW_LOGS, "exemption-expired:Provider"]]);
            assert.match(scan(filesWith({ expires: "2020-01-01" }), FLAGS).stdout, /\nThe config has 1 problem/);
        });

        it("accept a gap without making the stack ready", () => {
            const unversioned = stackOf(null, [topic()]);
            const all = scanJson(filesWith({ id: "version-missing:*" }, unversioned), FLAGS);
            assert.deepEqual([all.status, all.statuses["shop/dev"]], [0, "review"]);
            assert.equal(
                scanJson(filesWith({ id: "version-missing:*", urn: "*::main" }, unversioned), FLAGS).status,
                2,
            );
        });
    });

    describe("a disabled policy", () => {
        const files = { "a.json": stackOf("8.41.1", [subnet()]), "config.json": { all: "disabled" } };

        it("is counted, not listed, and leaves the stack short of ready", () => {
            const { status, ids, disabled, statuses } = scanJson(files, FLAGS);
            assert.deepEqual(
                [status, ids, disabled, statuses],
                [0, [], { "breaking-change": 1 }, { "shop/dev": "review" }],
            );
        });

        it("is switched on by --fail-on", () => {
            assert.equal(scan(files, [...FLAGS, "--fail-on", "breaking-change"]).status, 1);
        });

        it("never hides a gap", () => {
            assert.equal(scan({ ...files, "a.json": stackOf(null, []) }, FLAGS).status, 2);
        });
    });
});
