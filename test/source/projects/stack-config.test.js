const assert = require("node:assert/strict");
const path = require("node:path");
const { UNKNOWN } = require("../../../dist/src/model/values");
const { findProjects } = require("../../../dist/src/source/projects/find-projects");
const { readStackConfigs } = require("../../../dist/src/source/projects/stack-config");
const { folderOf } = require("../../support/folders");

const PROJECT = "name: p\nruntime: nodejs\n";
const read = (files) => readStackConfigs(findProjects([folderOf({ "Pulumi.yaml": PROJECT, ...files })]).projects[0]);
const valuesOf = ({ entries }) => Object.fromEntries(entries.map(({ key, value }) => [key, value]));

describe("stack config", () => {
    it("gives the provider's keys with their positions, and no secret", () => {
        const text = [
            "\uFEFFconfig:",
            "  p:size: 3",
            "  google-native:project: other",
            '  "gcp:project": acme # ours',
            "  gcp:accessToken:",
            "    secure: AAAB",
            "  gcp:config:defaultLabels: { team: a, key: { secure: AAAC } }",
        ].join("\r\n");
        const [config] = read({ "Pulumi.eu.prod.yaml": text, "Pulumi.eu.prod.deploy.yaml": "" }).configs;
        assert.equal(config.stack, "eu.prod");
        assert.deepEqual(valuesOf(config), {
            project: "acme",
            accessToken: UNKNOWN,
            defaultLabels: { team: "a", key: UNKNOWN },
        });
        const [{ at }] = config.entries;
        assert.deepEqual([at.line, at.column], [4, 3]);
    });

    it("lays each stack over the project's config and over what it merges in", () => {
        const { configs } = read({
            "Pulumi.yaml": `${PROJECT}stackConfigDir: stacks\nconfig:\n  gcp:region: { value: r }\n  gcp:zone: z\n`,
            "stacks/Pulumi.a.yaml":
                "base: &b\n  gcp:zone: merged\n  gcp:project: x\nconfig:\n  gcp:project: own\n  <<: *b\n",
            "stacks/Pulumi.b.yaml": "environment: [shared]\n",
        });
        assert.deepEqual(configs.map(valuesOf), [
            { region: "r", zone: "merged", project: "own" },
            { region: "r", zone: "z" },
        ]);
        assert.deepEqual(
            configs.map(({ open }) => open),
            [false, true],
        );
        assert.equal(path.basename(configs[1].entries[0].at.file), "Pulumi.yaml");
    });

    it("gives the project's own config where there is no stack", () => {
        assert.deepEqual(read({}).configs, []);
        assert.deepEqual(read({ "Pulumi.yaml": `${PROJECT}config:\n  gcp:zone: z\n` }).configs.map(valuesOf), [
            { zone: "z" },
        ]);
    });

    it("names a file that does not parse without quoting it, and reads the others", () => {
        const { configs, problems } = read({
            "Pulumi.a.yaml": 'config:\n  gcp:credentials: "hunter2',
            "Pulumi.b.yaml": "config: &c\n  gcp:zone: z\n  <<: *c\n",
            "Pulumi.c.yaml": "",
        });
        assert.deepEqual(
            configs.map(({ stack }) => stack),
            ["c"],
        );
        assert.deepEqual(
            problems.map(({ reason }) => reason),
            ["it is not valid YAML at line 2", "its YAML aliases cannot be resolved"],
        );
    });
});
