// Runs `check` and `fix` on programs that a test writes, with the real dataset.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { mkdirSync, realpathSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { ProgramChecker } = require("../../dist/src/source/checks/project");
const { planFix } = require("../../dist/src/fix/upgrade");
const { fixingFor } = require("../../dist/src/fix/repairs");
const { ProgramVerdict } = require("../../dist/src/source/checks/unit");
const { flatReport } = require("./flat-report");
const { loadConfig } = require("../../dist/src/cli/config");
const { StoredDataset } = require("../../dist/src/dataset/dataset");
const { DATA_DIR } = require("../../dist/src/dataset/files");
const { toStack } = require("../../dist/src/state/document");
const { scratchDir } = require("./scratch");

const dataset = new StoredDataset(DATA_DIR, true);
const FROM = "7.38.0";
const TO = "10.1.0";

const goHead = (major, packages) =>
    [
        "package main\n\nimport (",
        ...packages.map((name) => `\t"github.com/pulumi/pulumi-gcp/sdk/v${major}/go/gcp/${name}"`),
        '\t"github.com/pulumi/pulumi/sdk/v3/go/pulumi"\n)\n\n',
    ].join("\n");

/** Each gives the files of a project whose program is `body`, after the usual imports. */
const languages = {
    ts: (body, from = FROM) => ({
        "Pulumi.yaml": "name: app\nruntime: nodejs\n",
        "package.json": JSON.stringify({ dependencies: { "@pulumi/gcp": from } }),
        "index.ts": `import * as gcp from "@pulumi/gcp"; import * as pulumi from "@pulumi/pulumi";\n${body}`,
    }),
    py: (body, from = FROM) => ({
        "Pulumi.yaml": "name: app\nruntime: python\n",
        "requirements.txt": `pulumi-gcp==${from}\n`,
        "__main__.py": `import pulumi, pulumi_gcp as gcp\n${body}`,
    }),
    go: (body, from = FROM) => {
        const major = from.split(".")[0];
        const packages = [
            ...new Set(body.match(/\b(alloydb|bigtable|cloudrunv2|compute|gkehub|secretmanager|storage|tpu)(?=\.)/g)),
        ];
        return {
            "Pulumi.yaml": "name: app\nruntime: go\n",
            "go.mod": `module example.com/app\n\ngo 1.21\n\nrequire github.com/pulumi/pulumi-gcp/sdk/v${major} v${from}\n`,
            "main.go": `${goHead(major, packages)}func run(ctx *pulumi.Context) {\n${body}\n}\n`,
        };
    },
    yaml: (body) => ({ "Pulumi.yaml": `name: app\nruntime: yaml\n${body}` }),
};

function folderWith(files) {
    const dir = realpathSync(scratchDir());
    for (const [name, content] of Object.entries(files)) {
        mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
        writeFileSync(path.join(dir, name), content);
    }
    return dir;
}

async function start(files, { states = [], ...flags }) {
    const dir = folderWith(files);
    const isYaml = files["Pulumi.yaml"]?.includes("runtime: yaml");
    const config = await loadConfig({ to: TO, ...(isYaml && { from: FROM }), ...flags }, dataset.sdk.versions);
    const checker = new ProgramChecker(dataset, config.settings, [dir], states.map(toStack));
    const { projects, libraries } = checker.workspace;
    const verdict = new ProgramVerdict(dataset, config, checker.workspace);
    const add = (check) => verdict.add(check, fixingFor(check, checker.workspace, config));
    return { dir, checker, config, verdict, add, projects: [...projects, ...libraries] };
}

async function check(files, flags = {}) {
    const { checker, verdict, add, projects } = await start(files, flags);
    for (const project of projects) add(await checker.check(project));
    return flatReport(verdict.finish());
}

/** The findings whose id holds `part`. */
async function findings(files, part, flags) {
    const result = await check(files, flags);
    assert.deepEqual(result.unreadable, []);
    return result.findings.filter(({ id }) => id.includes(part));
}

/** The files after the edits, and the result. It also asserts that a second run changes nothing. */
async function fix(files, { bump = true, force, decide, ...flags } = {}, isRepeat = false) {
    const { dir, checker, config } = await start(files, flags);
    const plan = await planFix(checker, config, { bump, force, decide, whyNotWritable: () => undefined });
    const after = { ...files };
    for (const rewrite of plan.rewrites) after[path.relative(dir, rewrite.file)] = rewrite.after;
    const result = flatReport(plan.after);
    if (!isRepeat) {
        const again = await fix(
            after,
            { bump, force, decide, from: bump ? result.projects[0].from : undefined, ...flags },
            true,
        );
        assert.deepEqual(again.files, after, "a second run changed it");
    }
    return { files: after, result, held: plan.held };
}

/** Asserts that `fix --bump` turns the program `before` into `after`. */
async function assertFixes(language, before, after, { from, ...flags } = {}) {
    const { files, result } = await fix(
        languages[language](before, from),
        language === "yaml" && from ? { from, ...flags } : flags,
    );
    assert.deepEqual(result.unreadable, []);
    const expected = languages[language](after, flags.bump === false ? from : (flags.to ?? TO));
    const main = Object.keys(expected).at(-1);
    assert.equal(files[main], expected[main]);
    return result;
}

/** Asserts that the program stays as it is, and that the finding is left for the given reason. */
async function assertLeaves(language, body, part, reason, flags) {
    const result = await assertFixes(language, body, body, flags);
    const left = result.findings.filter(({ id }) => id.includes(part));
    assert.ok(left.length > 0, `no finding has ${part}`);
    for (const { fixing } of left) assert.match(fixing.reason ?? fixing.when, reason);
}

/** A stack export of the project `app`. Each resource is `[token, name, outputs]`. */
function stateOf(stack, resources, version = FROM) {
    const urn = (type, name) => `urn:pulumi:${stack}::app::${type}::${name}`;
    const provider = {
        urn: urn("pulumi:providers:gcp", "default"),
        type: "pulumi:providers:gcp",
        id: "1",
        inputs: { version },
    };
    const saved = resources.map(([type, name, outputs]) => ({
        urn: urn(type, name),
        type,
        custom: true,
        provider: `${provider.urn}::1`,
        inputs: {},
        outputs,
    }));
    return { version: 3, deployment: { resources: [provider, ...saved] } };
}

function command(cwd, ...args) {
    const main = path.join(__dirname, "../../dist/src/cli/main.js");
    return spawnSync(process.execPath, [main, ...args, "--to", TO], { cwd, encoding: "utf8", maxBuffer: 2 ** 26 });
}

/** Two projects whose `main` is the same folder, with this program in it. */
function sharedByTwo({ "package.json": manifest, "index.ts": code }) {
    const project = (name) => `name: ${name}\nruntime: nodejs\nmain: ../code/\n`;
    return {
        "a/Pulumi.yaml": project("a"),
        "b/Pulumi.yaml": project("b"),
        "package.json": manifest,
        "code/index.ts": code,
    };
}

module.exports = {
    sharedByTwo,
    ...languages,
    assertFixes,
    assertLeaves,
    check,
    command,
    dataset,
    findings,
    fix,
    folderWith,
    stateOf,
};
