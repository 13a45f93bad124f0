// Needs actionlint and shellcheck on PATH. `.ci/run` takes them from conda-forge.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const YAML = require("yaml");
const { ROOT } = require("../../dist/tools/paths");
const { folderWith } = require("../support/command");
const { git, readYaml } = require("../support/workflows");

const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

/** What actionlint says of one workflow, in a repository that has the action at its root. */
function complaintsAbout(workflow) {
    const cwd = folderWith({ ".github/workflows/one.yml": workflow, "action.yml": read("action.yml") });
    git(cwd, "init");
    const { error, status, stdout, stderr } = spawnSync("actionlint", ["-oneline"], { cwd, encoding: "utf8" });
    assert.ifError(error);
    return status === 0 ? "" : `${status}: ${stdout}${stderr}`;
}

/** actionlint does not read a composite action's steps, so they are given to it as a workflow's. */
function actionAsWorkflow() {
    const { inputs, outputs, runs } = readYaml("action.yml");
    const mapped = (fields, map) => Object.fromEntries(Object.entries(fields).map(([key, each]) => [key, map(each)]));
    return YAML.stringify({
        on: { workflow_call: { inputs: mapped(inputs, (input) => ({ ...input, type: "string" })) } },
        jobs: {
            action: { "runs-on": "ubuntu-latest", outputs: mapped(outputs, ({ value }) => value), steps: runs.steps },
        },
    });
}

describe("actionlint", () => {
    it("passes the refresh workflow", () => assert.equal(complaintsAbout(read(".github/workflows/refresh.yml")), ""));

    it("passes the action's steps", () => assert.equal(complaintsAbout(actionAsWorkflow()), ""));

    it("passes the example, and the action's metadata through it", () => {
        const example = read("examples/pull-request.yml");
        assert.equal(complaintsAbout(example), "");
        assert.equal(complaintsAbout(example.replace(/your-org\S+/, "./")), "");
    });

    it("refuses a misspelt input and an unquoted variable, so these checks can fail", () => {
        const broken = actionAsWorkflow()
            .replace("inputs.folders", "inputs.folder")
            .replace('"$GITHUB_ACTION_PATH"', "$GITHUB_ACTION_PATH");
        assert.match(complaintsAbout(broken), /SC2086.*"folder" is not defined/s);
    });
});
