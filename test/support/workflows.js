// Runs the shell steps of an action or a workflow as GitHub's runner would, in a repository with a local origin.
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const { mkdirSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const YAML = require("yaml");
const { ROOT } = require("../../dist/tools/paths");
const { scratchDir } = require("./scratch");

const GIT_ENV = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

const readYaml = (file) => YAML.parse(readFileSync(path.join(ROOT, file), "utf8"));

function git(cwd, ...args) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    const options = { cwd, encoding: "utf8", stdio: "pipe", env: { ...process.env, ...GIT_ENV } };
    return execFileSync("git", [...identity, ...args], options).trim();
}

/** Each argument is one commit's changed files, with null for one that it deletes. The checkout holds only the last, as that of a job does. */
function shallowCheckout(...commits) {
    const [origin, cwd] = [scratchDir(), scratchDir()];
    git(origin, "init");
    const ids = commits.map((files) => {
        for (const [name, text] of Object.entries(files)) {
            mkdirSync(path.dirname(path.join(origin, name)), { recursive: true });
            if (text === null) rmSync(path.join(origin, name));
            else writeFileSync(path.join(origin, name), text);
        }
        git(origin, "add", "--all");
        git(origin, "commit", "--allow-empty", "--message", "A commit");
        return git(origin, "rev-parse", "HEAD");
    });
    git(cwd, "clone", "--depth=1", `file://${origin}`, ".");
    return { origin, cwd, ids };
}

/** `values` holds each expression that the step's `env` uses. */
function runStep({ run, env = {} }, values, cwd, more) {
    const filled = Object.entries(env).map(([name, text]) => {
        const [, expression] = /^\$\{\{ (.*) \}\}$/.exec(text);
        assert.ok(expression in values, `No value for ${expression}`);
        return [name, values[expression]];
    });
    const temp = scratchDir();
    const files = { GITHUB_OUTPUT: path.join(temp, "output"), GITHUB_STEP_SUMMARY: path.join(temp, "summary") };
    for (const file of Object.values(files)) writeFileSync(file, "");
    const all = { ...process.env, ...GIT_ENV, ...files, RUNNER_TEMP: temp, GITHUB_ACTION_PATH: ROOT, ...more };
    const options = { cwd, encoding: "utf8", env: { ...all, ...Object.fromEntries(filled) } };
    const outcome = spawnSync("bash", ["-eo", "pipefail", "-c", run], options);
    const lines = readFileSync(files.GITHUB_OUTPUT, "utf8").matchAll(/^([^=\n]+)=(.*)$/gm);
    const outputs = Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
    return { ...outcome, outputs, summary: readFileSync(files.GITHUB_STEP_SUMMARY, "utf8") };
}

module.exports = { git, readYaml, runStep, shallowCheckout };
