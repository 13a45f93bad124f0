const assert = require("node:assert/strict");
const { FLOW_LOGS, scan, scanJson, stackOf, subnet, topic, urnOf } = require("../support/command");

const TO_9 = ["--to", "9.0.0"];
const SINCE = [...TO_9, "--since", "earlier.json"];
const stack = (name, ...subnets) => stackOf("8.41.1", [topic(), ...subnets.map((each) => subnet(each))], name);

/** A report with only the keys that the first version wrote. */
function firstVersionReport(findings, others) {
    const names = [...new Set(findings.map(([name]) => name))];
    return {
        formatVersion: 1,
        target: "9.0.0",
        stacks: names.map((name) => ({ name: `shop/${name}`, file: `${name}.json` })),
        findings: findings.map(([name, resource, more]) => ({
            id: FLOW_LOGS,
            policy: "breaking-change",
            urn: urnOf("compute.Subnetwork", resource, name),
            stack: `shop/${name}`,
            release: "9.0.0",
            ...more,
        })),
        exempted: [],
        outputsToCheck: [],
        ...others,
    };
}

/** The names in each list that has any. */
function since(earlier, files, args = []) {
    const { target, ...lists } = scanJson({ ...files, "earlier.json": earlier }, [...SINCE, ...args]).since;
    const names = Object.entries(lists).map(([key, all]) => [
        key,
        all
            .map(({ urn }) => urn.split("::").at(-1))
            .sort()
            .join(),
    ]);
    return Object.fromEntries(names.filter(([, list]) => list));
}

describe("scan --since", () => {
    it("says what is new, fixed and open, against its own report, and leaves the exit code alone", () => {
        const earlier = scan({ "a.json": stack("dev", "stays", "goes") }, [...TO_9, "--format", "json"]).stdout;
        const files = { "renamed.json": stack("dev", "stays", "comes") };
        assert.deepEqual(since(earlier, files), { new: "comes", fixed: "goes", open: "stays" });
        const { stdout, status } = scan({ ...files, "earlier.json": earlier }, SINCE);
        assert.equal(status, 1);
        assert.doesNotMatch(stdout, /add or remove/);
        assert.match(stdout, /1 new, 1 fixed, 1 still open\..*New \(1\)\n[^\n]*comes in shop\/dev\n\nFixed \(1\)/s);
    });

    it("never calls fixed what it did not look at", () => {
        const earlier = firstVersionReport([
            ["absent", "absent"],
            ["broken", "broken"],
            ["guessed", "guessed"],
            ["dev", "disabled", { id: "deprecated:a.B", policy: "deprecation" }],
            ["dev", "rehearsed", { id: "plugin-replaces:a.B.c", rehearsal: true }],
            ["dev", "mended"],
            ["emptied", "deleted"],
        ]);
        const files = {
            "broken.json": "{",
            "guessed.json": stackOf(null, [topic()], "guessed"),
            "dev.json": stack("dev"),
            "emptied.json": { version: 3, deployment: {} },
            "c.json": { deprecation: "disabled" },
        };
        const { fixed, notRechecked } = since(earlier, files, ["--config", "c.json"]);
        assert.deepEqual([fixed, notRechecked], ["deleted,mended", "absent,broken,disabled,guessed,rehearsed"]);
    });

    it("keeps a finding open when it is exempted, or when its id gains or loses a release", () => {
        const earlier = firstVersionReport([
            ["dev", "exempted"],
            ["dev", "dated", { id: `${FLOW_LOGS}@9.0.0` }],
        ]);
        const config = { settings: { exemptions: [{ id: "*", urn: "*::exempted", reason: "Later" }] } };
        const files = { "dev.json": stack("dev", "exempted", "dated"), "c.json": config };
        assert.deepEqual(since(earlier, files, ["--config", "c.json"]), { open: "dated,exempted" });
    });

    it("warns that another target, or an older command, can account for a difference", () => {
        const earlier = firstVersionReport([["dev", "a"]], { target: "9.1.0" });
        const { stdout } = scan({ "dev.json": stack("dev"), "earlier.json": earlier }, SINCE);
        assert.match(stdout, /That report had another target.* An older version of this command wrote it/);
    });

    it("keeps stacks of one name apart", () => {
        const files = { "one/s.json": stack("dev", "net"), "two/s.json": stack("dev") };
        const earlier = scan(files, [...TO_9, "--format", "json"]).stdout;
        const swapped = { "one/s.json": files["two/s.json"], "two/s.json": files["one/s.json"] };
        assert.deepEqual(since(earlier, swapped), { new: "net", fixed: "net" });
    });

    for (const [earlier, message] of [
        ["", /earlier report earlier.json: it is empty/],
        [stack("dev"), /not a report of `scan --format json`/],
        [{ formatVersion: 2 }, /format version 2/],
        [firstVersionReport([["dev", "a", { id: 3 }]]), /lacks its `id`/],
    ]) {
        it(`refuses a file of which it can say ${message.source}`, () => {
            const { status, stderr } = scan({ "a.json": stack("dev"), "earlier.json": earlier }, SINCE);
            assert.equal(status, 2);
            assert.match(stderr, message);
        });
    }
});
