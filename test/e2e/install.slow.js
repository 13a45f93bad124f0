const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const { cpSync, existsSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { Sandbox } = require("../../dist/tools/cli/sandbox");
const { ROOT } = require("../../dist/tools/paths");
const { dependencies, name: PACKAGE } = require("../../package.json");
const semver = require("semver");
const { assertOneSdk, assertRunsOn, installedPackages } = require("../support/installed");
const { NPM_MAJORS, useNpm } = require("../support/npm-versions");
const { FLOW_LOGS, findingsOn, subnet } = require("../support/programs");

const run = (file, args, cwd) => execFileSync(file, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });

/** Takes the output for a file name, so this also shows that no script prints there. */
function tarball(dir) {
    return path.join(dir, run("npm", ["pack", "--silent", "--pack-destination", dir], ROOT).trim());
}

/** A repository of the working tree as it stands, so that uncommitted changes are tested too. */
function gitUrl(dir) {
    const repository = path.join(dir, "repository");
    const files = run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], ROOT).split("\0");
    for (const file of files.filter((name) => name && existsSync(path.join(ROOT, name)))) {
        cpSync(path.join(ROOT, file), path.join(repository, file));
    }
    const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((s) => [
        "-c",
        s,
    ]);
    for (const args of [["init"], ["add", "."], ["commit", "--no-verify", "--message=Snapshot"]]) {
        run("git", [...settings, ...args], repository);
    }
    return `git+file://${repository}`;
}

const OLDEST_SDK = semver.minVersion(dependencies["@pulumi/pulumi"]).version;
const INSTALLS = [
    { title: "from a tarball", source: tarball, own: {} },
    {
        title: "from a git URL, beside the oldest SDK that it accepts",
        source: gitUrl,
        own: { "@pulumi/pulumi": OLDEST_SDK },
        // npm 12 refuses a git URL without this.
        flags: ["--allow-git=root"],
    },
];

for (const { major, title, source, own, flags = [] } of NPM_MAJORS.flatMap((major) =>
    INSTALLS.map((install) => ({ major, ...install })),
)) {
    describe(`installed by npm ${major} ${title}`, () => {
        let sandbox;
        useNpm(major);

        before(async () => {
            sandbox = await Sandbox.create();
            writeFileSync(
                path.join(sandbox.workDir, "package.json"),
                JSON.stringify({ private: true, dependencies: own }),
            );
            run("npm", ["install", "--no-audit", "--no-fund", ...flags, source(sandbox.dir)], sandbox.workDir);
        });
        after(() => sandbox?.close());

        it("brings one Pulumi SDK, that runs on this Node, and nothing for development", () => {
            const installed = installedPackages(sandbox.workDir);
            assertOneSdk(installed);
            assertRunsOn(run("node", ["--version"]).trim(), installed);
            const names = installed.map(({ name }) => name);
            for (const name of ["@pulumi/gcp", "@biomejs/biome", "mocha"]) assert.ok(!names.includes(name), name);
            const docs = path.join(sandbox.workDir, "node_modules", PACKAGE, "docs");
            assert.deepEqual([existsSync(docs), existsSync(path.join(docs, "maintainers"))], [true, false]);
        });

        it("works as --policy-pack node_modules/…", async () => {
            const outcome = await sandbox.preview({
                pack: `node_modules/${PACKAGE}`,
                packConfig: `node_modules/${PACKAGE}/examples/enforcing.json`,
                program: async () => void subnet("apps", { enableFlowLogs: true }),
            });
            assert.equal(outcome.ok, false, outcome.output);
            assert.ok(findingsOn(outcome, "apps").includes(`breaking-change ${FLOW_LOGS}`), outcome.output);
        });

        it("scans the stack's export with the gcp-upgrade command", async () => {
            const deployed = await sandbox.up({ program: async () => void subnet("apps", { enableFlowLogs: true }) });
            assert.ok(deployed.ok, deployed.output);
            await sandbox.pulumi(["stack", "export", "--stack", "dev", "--file", "state.json"]);
            const command = path.join(sandbox.workDir, "node_modules", ".bin", "gcp-upgrade");
            const scan = spawnSync(command, ["scan", "state.json", "--to", "9.0.0", "--format", "json"], {
                cwd: sandbox.workDir,
                encoding: "utf8",
            });
            assert.equal(scan.status, 1, scan.error?.message ?? scan.stderr);
            assert.ok(
                JSON.parse(scan.stdout).findings.some(({ id }) => id === FLOW_LOGS),
                scan.stdout,
            );
        });
    });
}

it("has a `prepare` script that passes in the unpacked tarball, where there is nothing to build", async () => {
    const sandbox = await Sandbox.create();
    try {
        run("tar", ["-xzf", tarball(sandbox.dir)], sandbox.dir);
        const { ok, output } = await sandbox.exec("npm", ["run", "prepare"], path.join(sandbox.dir, "package"));
        assert.ok(ok, output);
    } finally {
        sandbox.close();
    }
});
