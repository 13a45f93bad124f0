// The commands of action.yml itself, run here and not on GitHub.
const assert = require("node:assert/strict");
const { readFileSync, symlinkSync } = require("node:fs");
const path = require("node:path");
const { FLOW_LOGS, RETENTION } = require("../../support/programs");
const { uriOf, validRun } = require("../../support/sarif");
const { scratchDir } = require("../../support/scratch");
const { git, readYaml, runStep, shallowCheckout } = require("../../support/workflows");

const action = readYaml("action.yml");
const SUBNET = 'new gcp.compute.Subnetwork("apps", { network: "vpc", enableFlowLogs: true });';
const BUCKET = 'new gcp.storage.Bucket("logs", { location: "EU", retentionPolicy: { retentionPeriod: 60 } });';

const pinned = (dir, version) => ({
    [`${dir}/package.json`]: JSON.stringify({ dependencies: { "@pulumi/gcp": version } }),
});
const project = (dir, version, code) => ({
    [`${dir}/Pulumi.yaml`]: `name: ${dir.split("/").at(-1)}\nruntime: nodejs\n`,
    [`${dir}/index.ts`]: `import * as gcp from "@pulumi/gcp";\n${code}\n`,
    ...pinned(dir, version),
});

function pullRequest(base, head, given = {}, env = {}) {
    const { cwd, ids } = shallowCheckout(base, head);
    const inputs = Object.entries(action.inputs).map(([name, input]) => [
        `inputs.${name}`,
        { base: ids[0], ...given }[name] ?? input.default,
    ]);
    const check = runStep(
        action.runs.steps.find(({ id }) => id === "check"),
        Object.fromEntries(inputs),
        cwd,
        env,
    );
    assert.equal(check.status, 0, check.stderr);
    assert.equal(git(cwd, "status", "--porcelain"), "");
    assert.equal(readFileSync(check.outputs.markdown, "utf8"), check.summary);
    const last = runStep(
        action.runs.steps.at(-1),
        { "steps.check.outputs.exit-code": check.outputs["exit-code"] },
        cwd,
    );
    const results = check.outputs.sarif ? validRun(readFileSync(check.outputs.sarif, "utf8")).results : [];
    const errors = results.filter(({ level }) => level === "error").map((each) => `${uriOf(each)} ${each.ruleId}`);
    return { status: last.status, summary: check.summary, errors: errors.sort(), results };
}

describe("the action", () => {
    const BASE = { ...project("infra/net", "8.41.1", SUBNET), ...project("infra/logs", "8.41.1", BUCKET) };

    it("checks each bumped project from its old release to its new one, and no other", () => {
        const base = { ...BASE, ...project("infra/idle", "8.41.1", SUBNET) };
        const { status, summary, errors } = pullRequest(base, {
            ...pinned("infra/net", "9.0.0"),
            ...pinned("infra/logs", "9.6.0"),
        });
        assert.equal(status, 1);
        assert.deepEqual(errors, [`infra/logs/package.json ${RETENTION}`, `infra/net/package.json ${FLOW_LOGS}`]);
        assert.match(summary, /pulumi-gcp 9\.6\.0.*pulumi-gcp 9\.0\.0/s);
    });

    const locked = (version) => {
        const packages = {
            "": {},
            "node_modules/other": { version: "9.0.0" },
            "node_modules/@pulumi/gcp": { version },
        };
        return { "app/package-lock.json": JSON.stringify({ packages }, null, 2) };
    };
    const app = (version) => project("app", version, SUBNET);
    const moved = Object.fromEntries(Object.keys(app("")).map((file) => [file, null]));
    for (const [title, base, head, line] of [
        [
            "that only a lock file holds",
            { ...app(">=8.0.0"), ...locked("8.41.1") },
            locked("9.0.0"),
            "app/package-lock.json:8",
        ],
        [
            "in a manifest that is ahead of its lock file",
            { ...app("^8.0.0"), ...locked("8.41.1") },
            app("^9.0.0"),
            "app/package.json:1",
        ],
        ["by a range that widens", app(">=8.0.0 <9"), app(">=8.0.0 <10"), "app/package.json:1"],
        [
            "by a range that loses its lock file",
            { ...app(">=8.0.0 <10"), ...locked("8.41.1") },
            { "app/package-lock.json": null },
            "app/package.json:1",
        ],
        [
            "in a project that moves",
            app("8.41.1"),
            { ...moved, ...project(".infra/app", "9.0.0", SUBNET) },
            ".infra/app/package.json:1",
        ],
    ]) {
        it(`sees a bump ${title}, and puts its findings on the line that makes it`, () => {
            const { status, results } = pullRequest(base, head);
            const result = results.find(({ ruleId }) => ruleId === FLOW_LOGS);
            assert.deepEqual(
                [status, `${uriOf(result)}:${result.locations[0].physicalLocation.region.startLine}`],
                [1, line],
            );
        });
    }

    it("fails a bump in C#, which it cannot check, and no other change there", () => {
        const csharp = (version) => ({
            "cs/Pulumi.yaml": "name: cs\nruntime: dotnet\n",
            "cs/cs.csproj": `<PackageReference Include="Pulumi.Gcp" Version="${version}" />`,
        });
        assert.equal(pullRequest(csharp("8.41.1"), csharp("9.0.0")).status, 2);
        assert.equal(pullRequest(csharp("8.41.1"), { "cs/Program.cs": "" }).status, 0);
    });

    it("works where the temporary folder has another real name, as on a Windows runner", () => {
        const TMPDIR = path.join(scratchDir(), "RUNNER~1");
        symlinkSync(scratchDir(), TMPDIR);
        assert.equal(pullRequest(app("8.41.1"), app("9.0.0"), {}, { TMPDIR }).status, 1);
    });

    it("passes a bump that brings its fix, or whose finding is exempted", () => {
        const config = JSON.stringify({ settings: { exemptions: [{ id: RETENTION, reason: "Later" }] } });
        const head = {
            ...project("infra/net", "9.6.0", SUBNET.replace(", enableFlowLogs: true", "")),
            ...pinned("infra/logs", "9.6.0"),
            "c.json": config,
            "infra/net-old/Pulumi.yaml": "runtime: [",
        };
        const { status, errors, summary } = pullRequest(BASE, head, {
            config: "c.json",
            folders: "infra/net\ninfra/logs\ninfra/net-old\n",
        });
        assert.deepEqual([status, errors], [0, []], summary);
    });

    it("blocks no hotfix: without a bump it checks nothing, and with `to` only what can be fixed today fails", () => {
        const plain = pullRequest(BASE, {});
        assert.deepEqual([plain.status, plain.results], [0, []]);
        assert.match(plain.summary, /Nothing was checked: no bump/);
        assert.deepEqual(pullRequest(BASE, {}, { to: "9.6.0" }).errors, [`infra/net/index.ts ${FLOW_LOGS}`]);
    });

    for (const [head, inputs, message] of [
        [{ "infra/net/package.json": "{" }, {}, /Could not check the change of version in `infra\/net`/],
        [{}, { base: "0".repeat(40) }, /Cannot read the base commit/],
        [{}, { base: "" }, /not a pull request/],
        [{}, { to: "$(exit 0)" }, /is not a version/],
    ]) {
        it(`fails, and says ${message.source}`, () => {
            const { status, summary } = pullRequest(BASE, head, inputs);
            assert.equal(status, 2);
            assert.match(summary, message);
        });
    }
});
