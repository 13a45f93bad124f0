const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { measuredUpTo } = require("../../../dist/src/compare/measured-range");
const { StoredDataset } = require("../../../dist/src/dataset/dataset");
const { recordSchemaVersions } = require("../../../dist/tools/generate/provider/schema-versions");
const { TableWriter } = require("../../../dist/tools/generate/table-writer");
const { upstreamVersions } = require("../../../dist/tools/generate/upstream-versions");
const { reportOf } = require("../../../dist/tools/refresh/report");
const { Repository } = require("../../../dist/tools/refresh/repository");
const { refresh } = require("../../../dist/tools/refresh/steps");
const { writeDataset, writeTable } = require("../../support/datasets");
const { scratchDir } = require("../../support/scratch");
const { git } = require("../../support/workflows");

const THING = { "demo.Thing": { "": { token: "gcp:demo/thing:Thing" } } };
const BRIDGED = { "1.0.0": "6.0.0", "1.1.0": "6.1.0", "1.2.0": "6.2.0", "2.0.0": "7.0.0" };
const fix = (number) => `* compute: fixed @someone's bug ([#${number}](https://example.com/pull/${number}))`;
const changelog = (version, ...numbers) => `## ${version}\n\nBUG FIXES:\n${numbers.map(fix).join("\n")}\n`;

function markMeasured(dataDir, version, upstream = BRIDGED[version]) {
    const table = new TableWriter(path.join(dataDir, "provider"));
    table.add({ version, origin: `provider ${upstream}`, sha256: "" }, new Map());
    table.save();
}

/** A dataset that has all of 1.0.0, while 1.1.0, 1.2.0 and 2.0.0 have been released. */
function newJob(changes) {
    const dataDir = writeDataset({ sdk: { "1.0.0": THING } });
    markMeasured(dataDir, "1.0.0");
    writeTable(path.join(dataDir, "plugin"), { "1.0.0": THING });
    const known = { formatVersion: 1, releases: { "1.0.0": "6.0.0" } };
    writeFileSync(path.join(dataDir, "upstream-versions.json"), JSON.stringify(known));
    const verified = [];
    return {
        dataDir,
        verified,
        named: [],
        judged: new Set(["6.2.0#1"]),
        pulumiGcp: { submoduleAt: (tag) => BRIDGED[tag.slice(1)] },
        upstream: { tagsAt: (commit) => ["nightly", `v${commit}`], fileAt: (tag) => changelog(tag.slice(1), 1, 2) },
        async addTypes() {
            writeTable(path.join(dataDir, "sdk"), { "1.1.0": THING, "1.2.0": THING, "2.0.0": THING });
            return ["0.9.0 (pip)"];
        },
        measure(releases) {
            for (const release of releases) markMeasured(dataDir, release);
            return [];
        },
        verify(from, to) {
            verified.push([from, to]);
            writeTable(path.join(dataDir, "plugin"), { [to]: THING });
            return true;
        },
        ...changes,
    };
}

describe("the refresh", () => {
    it("takes new releases from their types to their plugins, and has nothing to do the next time", async () => {
        const job = newJob();
        const { notDone, unjudged } = await refresh(job);
        assert.deepEqual(notDone, []);
        assert.deepEqual(upstreamVersions(job.dataDir), BRIDGED);
        assert.deepEqual(new StoredDataset(job.dataDir).provider.versions, Object.keys(BRIDGED));
        assert.deepEqual(job.verified, [
            ["1.0.0", "1.2.0"],
            ["1.2.0", "2.0.0"],
        ]);
        assert.deepEqual(
            unjudged.map(({ key }) => key),
            ["6.2.0#2", "7.0.0#1", "7.0.0#2"],
        );
        assert.deepEqual((await refresh(job)).done, []);
    });

    it("measures a release again that was measured on a stand-in for its provider", async () => {
        const job = newJob();
        await refresh(job);
        markMeasured(job.dataDir, "2.0.0", "7.0.0-branch");
        assert.deepEqual((await refresh(job)).done, ["Measured 2.0.0 on provider 7.0.0."]);
    });

    it("says what it could not do, goes on, and leaves a release that has only types unmeasured", async () => {
        const job = newJob({
            pulumiGcp: { submoduleAt: (tag) => (tag === "v2.0.0" ? undefined : BRIDGED[tag.slice(1)]) },
            measure: (releases) => releases,
            verify: (from) => from !== "1.0.0",
        });
        const { done, notDone } = await refresh(job);
        assert.deepEqual(notDone, [
            "The version that 2.0.0 bridges is unknown, because pulumi-gcp has no tag v2.0.0.",
            "Not measured, because no provider was found: 1.1.0, 1.2.0, 2.0.0.",
            "`scan` disagrees with the real plugins from 1.0.0 to 1.2.0. See the log.",
        ]);
        assert.ok(done.includes("Added the SDK types of 1.1.0, 1.2.0, 2.0.0."));
        assert.equal(measuredUpTo(new StoredDataset(job.dataDir), "2.0.0"), "1.0.0");
    });

    it("reports a step that throws, and keeps upstream's text inert and within GitHub's limit", async () => {
        const many = Array.from({ length: 2000 }, (_, number) => number);
        const job = newJob({ pulumiGcp: new Repository(scratchDir()) });
        job.upstream.fileAt = () => changelog("6.0.0", ...many);
        const report = reportOf(await refresh(job));
        assert.match(report, /^## Not done\n\n- Finding the bridged versions failed: git .*not a git repository/);
        assert.match(report, /to judge: 2000\n/);
        assert.doesNotMatch(report, /^(?! {4}).*@someone/m);
        assert.ok(report.length < 65_536);
    });
});

describe("another project's repository", () => {
    const cache = process.env.GCP_UPGRADE_CACHE;
    before(() => Object.assign(process.env, { GCP_UPGRADE_CACHE: scratchDir() }));
    after(() =>
        cache ? Object.assign(process.env, { GCP_UPGRADE_CACHE: cache }) : delete process.env.GCP_UPGRADE_CACHE,
    );

    it("is cloned once, and shows the tags that were added since", () => {
        const dir = scratchDir();
        git(dir, "init");
        git(dir, "config", "uploadpack.allowFilter", "true");
        const release = (tag, pinned) => {
            writeFileSync(path.join(dir, "CHANGELOG.md"), tag);
            git(dir, "add", "CHANGELOG.md");
            git(dir, "update-index", "--add", "--cacheinfo", `160000,${pinned},upstream`);
            git(dir, "commit", "-m", tag);
            git(dir, "tag", tag);
        };
        const open = () => new Repository(pathToFileURL(dir).href);
        release("v1.0.0", "a".repeat(40));
        assert.equal(open().submoduleAt("v1.1.0", "upstream"), undefined);
        release("v1.1.0", "b".repeat(40));
        const repository = open();
        assert.equal(repository.submoduleAt("v1.1.0", "upstream"), "b".repeat(40));
        assert.equal(repository.fileAt("v1.1.0", "CHANGELOG.md"), "v1.1.0");
        assert.deepEqual(repository.tagsAt(git(dir, "rev-parse", "HEAD")), ["v1.1.0"]);
    });
});

describe("the schema versions", () => {
    it("record each rise at the first release that shows it, in any order", () => {
        const dataDir = writeDataset({ sdk: { "1.0.0": THING } });
        for (const [release, version] of [
            ["2.0.0", 1],
            ["3.0.0", 2],
            ["1.5.0", 1],
            ["4.0.0", 2],
        ])
            recordSchemaVersions(dataDir, release, new Map([["demo.Thing", version]]));
        assert.deepEqual(new StoredDataset(dataDir).schemaVersions["demo.Thing"], [
            ["1.0.0", 0],
            ["1.5.0", 1],
            ["3.0.0", 2],
        ]);
    });
});
