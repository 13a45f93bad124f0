// The two commands as a user runs them, on real files.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } = require("node:fs");
const path = require("node:path");
const { replaceFile } = require("../../dist/src/fix/write");
const { MOST_SOURCE_BYTES } = require("../../dist/src/source/projects/files");
const { command, folderWith, ts } = require("../support/source-programs");
const { uriOf, validRun } = require("../support/sarif");
const { contentsOf } = require("../support/scratch");

const BEFORE = ts(
    'new gcp.compute.BackendService("b", { name: "hunter2" });\nnew gcp.gkehub.Membership("m", { description: "hunter2" });\n',
);
const AFTER = ts(
    'new gcp.compute.BackendService("b", { name: "hunter2", loadBalancingScheme: "EXTERNAL" });\nnew gcp.gkehub.Membership("m", {});\n',
    "10.1.0",
);
const below = (dir, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`${dir}/${name}`, text]));

describe("gcp-upgrade check", () => {
    it("calls no program ready while the library code that it runs has a break", () => {
        const app = (name, code) => ({
            [`${name}/Pulumi.yaml`]: `name: ${name}\nruntime: nodejs\n`,
            [`${name}/index.ts`]: code,
        });
        const sdk = 'import * as gcp from "@pulumi/gcp";\n';
        const calling = (args) => `import { subnet } from "../lib/net";\nsubnet(${args});\n`;
        const dir = folderWith({
            "package.json": '{ "dependencies": { "@pulumi/gcp": "8.41.1" } }',
            "lib/net.ts": `${sdk}export const subnet = (args) => new gcp.compute.Subnetwork("s", { ...args });\n`,
            "lib/old.ts": `${sdk}new gcp.compute.Subnetwork("old", { enableFlowLogs: true });\n`,
            ...app("passes-it", calling("{ enableFlowLogs: true }")),
            ...app("imports-it", 'import "../lib/old";\n'),
            ...app("clean", calling("{}")),
        });
        const { projects } = JSON.parse(command(dir, "check", "--format", "json").stdout);
        assert.deepEqual(Object.fromEntries(projects.map(({ name, status }) => [name, status])), {
            [path.basename(dir)]: "needs-fixes",
            "passes-it": "needs-fixes",
            "imports-it": "needs-fixes",
            clean: "ready",
        });
    });

    it("prints every format, with no input's value, and changes nothing", () => {
        const dir = folderWith(BEFORE);
        for (const format of ["text", "markdown", "json", "sarif"]) {
            const { status, stdout } = command(dir, "check", "--format", format);
            assert.equal(status, 1);
            assert.match(stdout, /input-removed:gkehub\.Membership\.description/);
            assert.doesNotMatch(stdout, /hunter2/);
        }
        assert.deepEqual(contentsOf(dir), BEFORE);
        assert.equal(command(dir, "check", "--fail-on", "none").status, 0);
    });

    it("gives JSON paths from the working folder, and SARIF paths from the repository's root", () => {
        const dir = folderWith(below("infra/my app", BEFORE));
        mkdirSync(path.join(dir, ".git"));
        const run = (format) => command(path.join(dir, "infra"), "check", "--format", format).stdout;
        const { id, policy, action, file, line, column, fixable } = JSON.parse(run("json")).findings[0];
        assert.deepEqual(
            [id, policy, action, file, line, column, fixable],
            ["input-removed:gkehub.Membership.description", "breaking-change", "fix", "my app/index.ts", 3, 34, true],
        );
        assert.equal(uriOf(validRun(run("sarif")).results[0]), "infra/my%20app/index.ts");
    });

    it("fits Markdown into one GitHub comment", () => {
        const many = Array.from({ length: 2000 }, (_, n) => `new gcp.iap.Brand("${"b".repeat(40)}${n}", {});`).join(
            "\n",
        );
        const { stdout } = command(folderWith(ts(many)), "check", "--format", "markdown", "--all");
        assert.ok(stdout.length > 30_000 && stdout.length <= 65_536, `${stdout.length} characters`);
    });

    it("never runs the program", () => {
        const dir = folderWith(ts('require("node:fs").writeFileSync(__dirname + "/ran", "");'));
        command(dir, "check");
        command(dir, "fix", "--bump");
        assert.equal(contentsOf(dir).ran, undefined);
    });

    it("refuses a folder with no project, and state that it cannot read", () => {
        const empty = command(folderWith({}), "check");
        assert.deepEqual([empty.status, /no Pulumi\.yaml/.test(empty.stderr)], [2, true]);
        const state = command(folderWith(BEFORE), "check", "--state", "package.json");
        assert.deepEqual([state.status, /Cannot use the state package\.json/.test(state.stderr)], [2, true]);
    });
});

describe("gcp-upgrade fix", () => {
    it("edits the source and the manifest, keeps the mode and the lock file, and names the install command", () => {
        const lock = {
            "package-lock.json": JSON.stringify({
                lockfileVersion: 3,
                packages: { "node_modules/@pulumi/gcp": { version: "7.38.0" } },
            }),
        };
        const dir = folderWith({ ...BEFORE, ...lock });
        chmodSync(path.join(dir, "index.ts"), 0o750);
        const { ino } = statSync(path.join(dir, "index.ts"));
        const { status, stdout } = command(dir, "fix", "--bump");
        assert.deepEqual([status, contentsOf(dir)], [0, { ...AFTER, ...lock }]);
        assert.match(stdout, /npm install/);
        const written = statSync(path.join(dir, "index.ts"));
        assert.equal(written.mode & 0o777, 0o750);
        assert.notEqual(written.ino, ino, "the file was written in place");
    });

    it("prints a patch that git applies with --dry-run, line ends and byte-order mark included", () => {
        const windows = (files) => ({ ...files, "index.ts": `\uFEFF${files["index.ts"].replaceAll("\n", "\r\n")}` });
        const dir = folderWith(windows(BEFORE));
        const { stdout } = command(dir, "fix", "--bump", "--dry-run");
        assert.deepEqual(contentsOf(dir), windows(BEFORE));
        assert.equal(spawnSync("git", ["apply"], { cwd: dir, input: stdout }).status, 0);
        assert.deepEqual(contentsOf(dir), windows(AFTER));
    });

    const unreadable = {
        "does not parse": [`${BEFORE["index.ts"]}const = "hunter2" (;`, /bad\.ts: it does not parse at line 4/],
        "is past the size limit": [
            BEFORE["index.ts"] + " ".repeat(MOST_SOURCE_BYTES),
            /bad\.ts: it is over the limit of 2 MiB/,
        ],
    };
    for (const [title, [content, message]] of Object.entries(unreadable)) {
        it(`names and leaves a file that ${title}, and keeps the version for another run`, () => {
            const dir = folderWith({ ...BEFORE, "bad.ts": content });
            const { status, stdout, stderr } = command(dir, "fix", "--bump");
            assert.equal(status, 2);
            assert.match(stderr, message);
            assert.doesNotMatch(stdout + stderr, /hunter2/);
            assert.deepEqual(readFileSync(path.join(dir, "bad.ts")), Buffer.from(content));
            assert.deepEqual(
                [contentsOf(dir)["index.ts"], contentsOf(dir)["package.json"]],
                [AFTER["index.ts"], BEFORE["package.json"]],
            );
        });
    }

    it("leaves a file that is not UTF-8, and keeps the version", () => {
        const content = Buffer.from(`${BEFORE["index.ts"]}// café`, "latin1");
        const dir = folderWith({ ...BEFORE, "old.ts": content });
        const { status, stdout } = command(dir, "fix", "--bump");
        assert.deepEqual([status, contentsOf(dir)["package.json"]], [1, BEFORE["package.json"]]);
        assert.deepEqual(readFileSync(path.join(dir, "old.ts")), content);
        assert.match(stdout, /is not UTF-8/);
    });

    it("leaves dependencies and generated code alone", () => {
        const code = BEFORE["index.ts"];
        const others = {
            "node_modules/lib/index.ts": code,
            "made.ts": `// Code generated by a tool. DO NOT EDIT.\n${code}`,
            "index.js": code,
        };
        const dir = folderWith({ ...BEFORE, ...others });
        command(dir, "fix", "--bump");
        assert.deepEqual(contentsOf(dir), { ...AFTER, ...others });
    });

    it("follows no link out of the folder, and leaves a manifest above it", () => {
        const { "package.json": manifest, ...project } = BEFORE;
        const outside = { "package.json": manifest, "other/code.ts": BEFORE["index.ts"] };
        const dir = folderWith({ ...below("app", project), ...outside });
        symlinkSync("../other/code.ts", path.join(dir, "app/file.ts"));
        symlinkSync("../other", path.join(dir, "app/folder"));
        const { stdout } = command(dir, "fix", "app", "--bump");
        for (const [name, text] of Object.entries(outside))
            assert.equal(readFileSync(path.join(dir, name), "utf8"), text);
        assert.equal(readFileSync(path.join(dir, "app/index.ts"), "utf8"), AFTER["index.ts"]);
        assert.ok(lstatSync(path.join(dir, "app/file.ts")).isSymbolicLink());
        assert.match(stdout, /app\/file\.ts: it is a link that leads out/);
    });

    it("keeps the version where a file is read-only", () => {
        const dir = folderWith(BEFORE);
        chmodSync(path.join(dir, "index.ts"), 0o444);
        const { status, stderr } = command(dir, "fix", "--bump");
        assert.deepEqual([status, contentsOf(dir)], [2, BEFORE]);
        assert.match(stderr, /index\.ts: it is read-only/);
    });

    it("writes neither outside the folders nor over a change that it has not seen", () => {
        const files = { "in/a.ts": "new", "out/b.ts": "old" };
        const dir = folderWith(files);
        symlinkSync("../out", path.join(dir, "in/link"));
        const write = (file) =>
            replaceFile({ file: path.join(dir, file), before: "old", after: "x" }, [path.join(dir, "in")]);
        assert.match(write("in/link/b.ts"), /outside the given folders/);
        assert.match(write("in/a.ts"), /not what was read/);
        for (const [name, text] of Object.entries(files))
            assert.equal(readFileSync(path.join(dir, name), "utf8"), text);
    });
});
