// `scan --rehearse` on a scripted plugin, whose target version adds `location` and replaces over it.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { secret } = require("../support/analysis");
const { scan, scanJson, stackOf } = require("../support/command");
const { scratchDir } = require("../support/scratch");
const { homeWith, writeScriptedPlugin } = require("../support/scripted-plugin");

const SECRET = "hunter2";
const LOCATED = { location: "global" };
const saved = (type, name, inputs, outputs = LOCATED) => [
    type,
    name,
    inputs,
    { outputs: { id: "1", ...inputs, ...outputs } },
];
const topic = (name, inputs = {}, outputs = LOCATED) => saved("pubsub.Topic", name, inputs, outputs);

/** A Pulumi home with these plugins, and no `pulumi` to install others. */
const withPlugins = (plugins) => ({ env: { PULUMI_HOME: homeWith(plugins), PATH: "/usr/bin:/bin" } });
const both = () => withPlugins({ "8.41.1": { old: true }, "9.0.0": {} });
const FLAGS = ["--to", "9.0.0", "--rehearse"];
const filesOf = (...resources) => ({ "a.json": stackOf("8.41.1", resources) });
const summaryOf = ({ findings }) =>
    findings.map(({ id, policy, urn }) => `${urn.split("::").at(-1)} ${policy} ${id}`).sort();

describe("scan --rehearse", function () {
    this.timeout(120_000);

    it("counts each outcome, adds what no rule explains, goes on after a crash, and leaves no plugin running", () => {
        const options = both();
        const files = filesOf(
            topic("crashes", { act: "crash" }),
            topic("same"),
            topic("updated", { name: "new" }, { ...LOCATED, name: "old" }),
            topic("replaced", {}, {}),
            topic("refused", { act: "quote", value: SECRET }),
            topic("refused-today-too", { act: "refuse", oldAct: "refuse" }),
            topic("encrypted", {}, { location: { ...secret(), ciphertext: "x" } }),
            topic("encrypted-elsewhere", { name: { ...secret(), ciphertext: "x" } }),
            topic("fails", { act: "error", value: SECRET }),
            ["pubsub.Topic", "no-outputs"],
        );
        const report = scanJson(files, FLAGS, options);
        assert.deepEqual(report.stacks[0].rehearsal, { same: 2, update: 1, replace: 1, refused: 1, inconclusive: 5 });
        const unanswered = ["crashes", "encrypted", "fails", "no-outputs", "refused-today-too"];
        assert.deepEqual(
            summaryOf(report),
            [
                ...unanswered.map((name) => `${name} coverage rehearsal-inconclusive:pubsub.Topic`),
                "refused breaking-change plugin-rejects:pubsub.Topic.messageStoragePolicy",
                "replaced replacement-risk plugin-replaces:pubsub.Topic.location",
            ].sort(),
        );
        assert.deepEqual([report.status, report.rehearsed, report.stacks[0].complete], [2, true, false]);
        assert.match(report.stderr, /Rehearsing shop\/dev: resource 1 of 10/);
        assert.ok(!JSON.stringify(report).includes(SECRET));
        assert.ok(!execFileSync("ps", ["-eo", "args", "-ww"], { encoding: "utf8" }).includes(options.env.PULUMI_HOME));
    });

    it("shows the plugin's errors only on request, and never in the report", () => {
        const files = filesOf(topic("refused", { act: "quote", value: SECRET }));
        const { stdout, stderr } = scan(files, [...FLAGS, "--show-plugin-errors"], both());
        assert.deepEqual([stderr.includes(SECRET), stdout.includes(SECRET)], [true, false]);
        assert.match(
            stdout,
            /Rehearsed on the plugin of 9\.0\.0: 0 same, 0 update, 0 replace, 1 refused, 0 inconclusive\./,
        );
    });

    it("calls a replacement only possible where the deployed release's plugin cannot be had", () => {
        const flags = [...FLAGS, "--plugin", writeScriptedPlugin(scratchDir())];
        const [{ policy, message }] = scanJson(filesOf(topic("replaced", {}, {})), flags, withPlugins({})).findings;
        assert.equal(policy, "behavior-change");
        assert.match(message, /plugin of 8\.41\.1 could not be asked/);
    });

    it("takes an update for a replacement under replaceOnChanges, and only at its paths", () => {
        const under = (name, replaceOnChanges) => {
            const [type, , inputs, more] = topic(name, { act: "add-labels" });
            return [type, name, inputs, { ...more, replaceOnChanges }];
        };
        const files = filesOf(under("all", ["*"]), under("other", ["name"]));
        const { findings, stacks } = scanJson(files, FLAGS, both());
        assert.deepEqual(summaryOf({ findings }), ["all replacement-risk plugin-replaces:pubsub.Topic.labels"]);
        assert.match(findings[0].message, /`replaceOnChanges` turns into a replacement/);
        assert.deepEqual([stacks[0].rehearsal.replace, stacks[0].rehearsal.update], [1, 1]);
    });

    it("refuses a plugin of another version", () => {
        const { status, stderr } = scan(filesOf(topic("a")), FLAGS, withPlugins({ "9.0.0": { version: "8.0.0" } }));
        assert.equal(status, 2);
        assert.match(stderr, /is not the gcp plugin 9\.0\.0: it reports "8\.0\.0"/);
    });

    it("refuses to start without the target's plugin, or with its flags alone", () => {
        const { status, stderr } = scan(filesOf(topic("a")), FLAGS, withPlugins({}));
        assert.equal(status, 2);
        assert.match(stderr, /gcp plugin 9\.0\.0 is not in Pulumi's cache/);
        assert.match(scan(filesOf(), ["--plugin", "x"]).stderr, /need --rehearse/);
    });
});
