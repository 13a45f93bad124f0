// The refresh workflow's own commands, with a local origin and a `gh` that only takes notes.
const assert = require("node:assert/strict");
const { chmodSync, readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { scripts } = require("../../../package.json");
const { folderWith } = require("../../support/command");
const { git, readYaml, runStep, shallowCheckout } = require("../../support/workflows");

const { steps } = readYaml(".github/workflows/refresh.yml").jobs.refresh;
const GH = `#!/bin/sh
if [ "$2" = list ]; then grep -c -e "^pr create --head $4 " "$0.log" || true; else echo "$*" $(cat "$8") >> "$0.log"; fi
`;

describe("the refresh workflow", () => {
    it("and the action run only scripts that exist", () => {
        const commands = [...steps, ...readYaml("action.yml").runs.steps].map(({ run }) => run).join("\n");
        const named = [...commands.matchAll(/npm run (?:--silent )?([\w:-]+)/g)].map(([, script]) => script);
        assert.deepEqual(
            named.filter((script) => script in scripts),
            ["refresh", "build"],
        );
    });

    it("offers new data, and nothing else, in one pull request however often it runs", () => {
        const { cwd, origin, ids } = shallowCheckout({ "data/index.json": "1" });
        const bin = folderWith({ gh: GH, "gh.log": "", "refresh.md": "Measured 1.0.0." });
        chmodSync(path.join(bin, "gh"), 0o755);
        const env = { PATH: `${bin}${path.delimiter}${process.env.PATH}`, RUNNER_TEMP: bin };
        const look = () =>
            runStep(
                steps.find(({ id }) => id === "data"),
                {},
                cwd,
            ).outputs;
        assert.deepEqual(look(), {});

        for (let week = 0; week < 2; week++) {
            git(cwd, "reset", "--hard", ids[0]);
            for (const file of ["data/new.json", "stray.txt"]) writeFileSync(path.join(cwd, file), "2");
            assert.deepEqual(look(), { changed: "true" });
            const { status, stderr } = runStep(
                steps.find(({ id }) => id === "pull-request"),
                { "github.token": "", "steps.test.outcome": "failure" },
                cwd,
                env,
            );
            assert.equal(status, 0, stderr);
        }
        const opened = [
            ...readFileSync(path.join(bin, "gh.log"), "utf8").matchAll(
                /^pr create --head (\S+) .* Measured 1\.0\.0\. Tests: failure\.$/gm,
            ),
        ];
        assert.equal(opened.length, 1);
        assert.equal(git(origin, "diff", "--name-only", ids[0], opened[0][1]), "data/new.json");
    });
});
