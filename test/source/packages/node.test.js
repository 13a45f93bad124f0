const assert = require("node:assert/strict");
const { projectOf } = require("../../support/manifests");

const GCP = "@pulumi/gcp";
const asking = (range) => ({ dependencies: { [GCP]: range } });
const node = (files, where) => projectOf("nodejs", files, where);

describe("a Node.js project's pulumi-gcp", () => {
    const locks = {
        "npm 6": ["npm", "package-lock.json", { dependencies: { [GCP]: { version: "7.38.0" } } }],
        npm: ["npm", "package-lock.json", { packages: { "": {}, [`node_modules/${GCP}`]: { version: "7.38.0" } } }],
        "yarn 1": [
            "yarn",
            "yarn.lock",
            `"${GCP}@^6.0.0":\r\n  version "6.67.0"\r\n\r\n"${GCP}@7.x", "${GCP}@^7.0.0":\r\n  version "7.38.0"\r\n`,
        ],
        "yarn 4": ["yarn", "yarn.lock", `"${GCP}@npm:7.x, ${GCP}@npm:^7.0.0":\n  version: 7.38.0\n`],
        "pnpm 7": [
            "pnpm",
            "pnpm-lock.yaml",
            `specifiers:\n  '${GCP}': ^7.0.0\ndependencies:\n  '${GCP}': 7.38.0_typescript@5.0.0\n`,
        ],
        "pnpm 9": [
            "pnpm",
            "pnpm-lock.yaml",
            `importers:\n  .:\n    dependencies:\n      '${GCP}':\n        version: 7.38.0(typescript@5.0.0)\n`,
        ],
        bun: ["bun", "bun.lock", `{"workspaces":{"":{},},"packages":{"${GCP}":["${GCP}@7.38.0"],}}`],
    };
    for (const [title, [manager, name, lock]] of Object.entries(locks)) {
        it(`comes from the lock file of ${title}, which a bump leaves alone`, () => {
            const project = node({ "package.json": asking("^7.0.0"), [name]: lock });
            assert.equal(project.found(), `${manager} 7.38.0 from ${name}`);
            const { changed, install } = project.bump();
            assert.deepEqual([Object.keys(changed), install], [["package.json"], `.: ${manager} install`]);
        });
    }

    const ranges = [
        ["7.38.0", "7.38.0", "10.1.0"],
        ["^7.1.0", "about 7.38.0", "^10.1.0"],
        ["~8.0.0", "about 8.0.0", "~10.1.0"],
        [">=7.0.0 <8", "about 7.0.0", ">=10.1.0 <11"],
        [">7.0.0 <12.0.0", "about 7.38.0", ">=10.1.0 <12.0.0"],
        ["7.x", "about 7.0.0", "^10.1.0"],
        ["8", "about 8.0.0", "^10.1.0"],
        ["^7.0.0 || ^8.0.0", "about 7.0.0", "^10.1.0"],
        ["^5.2.0", "about 5.2.0", "^10.1.0"],
        ["latest", "about undefined", "^10.1.0"],
    ];
    for (const [range, version, raised] of ranges) {
        it(`reads ${range} as ${version}, and raises it to ${raised}`, () => {
            const manifest = (text) =>
                `\uFEFF{\r\n\t"devDependencies": {"${GCP}-x": "7.38.0",\r\n\t"${GCP}" :"${text}"}}`;
            const project = node({ "package.json": manifest(range) });
            assert.equal(project.found(), `npm ${version} from package.json`);
            assert.deepEqual([project.position().line, project.position().column], [3, 18]);
            assert.deepEqual(project.bump().changed, { "package.json": manifest(raised) });
            assert.deepEqual(project.bump().changed, {});
        });
    }

    it("says when the new range lets the install pass the target, and never goes back", () => {
        assert.equal(node({ "package.json": asking("^7.0.0") }).bump().newest, "10.2.0");
        assert.equal(node({ "package.json": asking("7.0.0") }).bump().newest, undefined);
        assert.deepEqual(node({ "package.json": asking("10.2.0") }).bump().changed, {});
    });

    it("gives a workspace's member its own copy, or else the root's, and an outsider neither", () => {
        const packages = {
            "stacks/a": {},
            "stacks/b": {},
            [`node_modules/${GCP}`]: { version: "8.41.1" },
            [`stacks/a/node_modules/${GCP}`]: { version: "7.38.0" },
        };
        const member = (at) =>
            node(
                {
                    "package.json": { workspaces: ["stacks/*"] },
                    "package-lock.json": { packages },
                    [`${at}/package.json`]: asking(">=7.0.0"),
                },
                { at },
            );
        assert.equal(member("stacks/a").found(), "npm 7.38.0 from package-lock.json");
        assert.equal(member("stacks/b").found(), "npm 8.41.1 from package-lock.json");
        assert.equal(member("stacks/b").bump().install, ".: npm install");
        assert.equal(member("other").found(), "npm about 7.0.0 from other/package.json");
        assert.equal(member("other").bump().install, "other: npm install");
    });

    it("follows pnpm's catalog, and raises an override and a component's own manifest too", () => {
        const catalog = (range) => `packages: [a]\ncatalogs:\n  cloud:\n    "${GCP}": '${range}' # pinned\n`;
        const cataloged = node(
            { "pnpm-workspace.yaml": catalog("8.0.0"), "a/package.json": asking("catalog:cloud") },
            { at: "a" },
        );
        assert.equal(cataloged.found(), "pnpm 8.0.0 from pnpm-workspace.yaml");
        assert.deepEqual(cataloged.bump().changed, { "pnpm-workspace.yaml": catalog("10.1.0") });

        const { changed, install } = node({
            "package.json": { ...asking("^7.0.0"), resolutions: { [GCP]: "7.38.0" } },
            "net/package.json": { peerDependencies: { [GCP]: "^7.0.0" } },
            "net/index.ts": "",
        }).bump();
        assert.deepEqual(JSON.parse(changed["package.json"]), {
            ...asking("^10.1.0"),
            resolutions: { [GCP]: "10.1.0" },
        });
        assert.match(changed["net/package.json"], /\^10\.1\.0/);
        assert.equal(install, ".: npm install; net: npm install");
    });

    it("reads a manifest above the given folder, and edits neither that nor a fork", () => {
        const above = node(
            { "package.json": { ...asking("7.38.0"), workspaces: ["a"] }, "a/package.json": {} },
            { at: "a", given: "a" },
        );
        assert.equal(above.found(), "npm 7.38.0 from package.json");
        const fork = node({ "package.json": asking("file:../fork") });
        for (const [project, reason] of [
            [above, /outside the given folder/],
            [fork, /a URL, a path or a tag/],
            [node({}), /no manifest asks/],
        ]) {
            const { changed, left } = project.bump();
            assert.deepEqual(changed, {});
            assert.match(left.join(), reason);
        }
    });

    it("takes nothing from a package above that is no workspace", () => {
        assert.equal(node({ "package.json": asking("7.38.0"), "a/package.json": {} }, { at: "a" }).found(), undefined);
        assert.equal(node({ "package.json": asking("7.38.0") }, { at: "a" }).found(), "npm 7.38.0 from package.json");
    });

    it("reads package.yaml, and the catalogs of Yarn and Bun", () => {
        const yaml = (range) => `dependencies:\n  "${GCP}": ${range}\n`;
        const catalog = (range) => `catalog:\n  "${GCP}": ${range}\n`;
        const member = { "a/package.json": asking("catalog:") };
        const bun = { workspaces: { packages: ["a"], catalog: { [GCP]: "8.0.0" } } };
        for (const [manager, file, files] of [
            ["npm", "a/package.yaml", { "a/package.yaml": yaml("8.0.0") }],
            [
                "yarn",
                ".yarnrc.yml",
                { ...member, "package.json": { workspaces: ["a"] }, ".yarnrc.yml": catalog("8.0.0") },
            ],
            ["bun", "package.json", { ...member, "package.json": bun, "bun.lockb": "\0" }],
        ]) {
            const project = node(files, { at: "a" });
            assert.equal(project.found(), `${manager} 8.0.0 from ${file}`);
            assert.deepEqual(Object.keys(project.bump().changed), [file]);
            assert.equal(project.found(), `${manager} 10.1.0 from ${file}`);
        }
    });

    it("reads an alias through each lock file, and raises it", () => {
        const written = `npm:${GCP}@^7.0.0`;
        for (const lock of [
            { "package-lock.json": { packages: { "": {}, "node_modules/old": { version: "7.38.0" } } } },
            { "yarn.lock": `"old@${written}":\n  version "7.38.0"\n"${GCP}@8":\n  version "8.0.0"\n` },
            {
                "pnpm-lock.yaml": `importers:\n  .:\n    dependencies:\n      old:\n        version: '${GCP}@7.38.0(a@1)'\n`,
            },
        ]) {
            const project = node({ "package.json": { dependencies: { old: written } }, ...lock });
            assert.deepEqual([project.ask("gcpOf").version, project.ask("aliasesOf")], ["7.38.0", ["old"]]);
            assert.match(project.bump().changed["package.json"], /"npm:@pulumi\/gcp@\^10\.1\.0"/);
        }
    });

    it("raises an override for all packages, and names one for a single package", () => {
        const overrides = (version) => ({
            ...asking(`^${version}`),
            resolutions: { [`**/${GCP}`]: version, [`parts/${GCP}`]: "7.0.0" },
            overrides: { [GCP]: { ".": version }, tools: { [GCP]: "7.0.0" } },
        });
        const { changed, reminders } = node({ "package.json": overrides("7.38.0") }).bump();
        assert.deepEqual(JSON.parse(changed["package.json"]), overrides("10.1.0"));
        assert.match(reminders.join(), /override for tools .*override for parts /);
    });

    it("names the installed packages that keep the old major, and no others", () => {
        const [old, any] = [{ dependencies: { [GCP]: "^7.0.0" } }, { peerDependencies: { [GCP]: ">=7" } }];
        const pnpm = (name, section, range) => `  '${name}@1.0.0':\n    ${section}:\n      '${GCP}': '${range}'\n`;
        const yarn = (name, range) => `"${name}@^1":\n  version "1.0.0"\n  dependencies:\n    "${GCP}" "${range}"\n`;
        for (const lock of [
            { "package-lock.json": { packages: { "": old, "node_modules/@x/old": old, "node_modules/any": any } } },
            { "bun.lock": { packages: { "@x/old": ["", "", old], any: ["", "", any] } } },
            { "yarn.lock": yarn("@x/old", "^7.0.0") + yarn("any", ">=7") },
            {
                "pnpm-lock.yaml": `${locks["pnpm 9"][2]}packages:\n${pnpm("any", "peerDependencies", ">=7")}snapshots:\n${pnpm("@x/old", "dependencies", "7.38.0")}${pnpm("any", "dependencies", "7.38.0")}`,
            },
        ]) {
            const { reminders } = node({ "package.json": asking("^7.0.0"), ...lock }).bump();
            assert.deepEqual(
                reminders.map((text) => text.split(" ")[1]),
                ["@x/old"],
            );
        }
    });

    it("parses only the entries of a pnpm lock that name the SDK", () => {
        const lock = `${locks["pnpm 9"][2]}packages:\n  other@1.0.0: [not YAML\n`;
        assert.equal(
            node({ "package.json": asking("^7.0.0"), "pnpm-lock.yaml": lock }).found(),
            "pnpm 7.38.0 from pnpm-lock.yaml",
        );
    });

    it("keeps to the releases that npm has", () => {
        const project = node({ "package.json": asking("^8.0.0") }, { registries: { npm: ["8.0.0", "10.1.0"] } });
        assert.deepEqual([project.ask("newestIn", "10"), project.ask("gcpOf").newest], ["10.1.0", "8.0.0"]);
        assert.match(project.bump("10.2.0").left.join(), /had no pulumi-gcp 10\.2\.0 .* 10\.1\.0/);
        assert.equal(projectOf("python", {}, { registries: { npm: [] } }).ask("newestIn", "10"), "10.2.0");
    });

    it("passes over a broken file that never names the SDK, unless a program that uses it is left without a version", () => {
        const program = { "a/index.ts": `import "${GCP}";` };
        const above = { ...program, "package.json": "{", "a/package.json": asking("7.0.0") };
        assert.equal(node(above, { at: "a" }).found(), "npm 7.0.0 from a/package.json");
        assert.equal(node({ "a/package.json": "{" }, { at: "a" }).found(), undefined);
        assert.throws(() => node({ ...program, "a/package.json": "{" }, { at: "a" }).found(), /not valid JSON/);
    });

    it("names a manifest or lock file that does not parse", () => {
        assert.throws(
            () => node({ "package.json": `{\n"${GCP}": }` }).found(),
            /package\.json: it is not valid JSON at line 2/,
        );
        const conflict = { "package.json": asking("^7.0.0"), "yarn.lock": `<<<<<<< HEAD\n"${GCP}@7":` };
        assert.throws(() => node(conflict).found(), /yarn\.lock: it holds a merge conflict/);
    });
});
