const assert = require("node:assert/strict");
const { mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const tar = require("tar");
const { StoredDataset } = require("../../../dist/src/dataset/dataset");
const { sha256 } = require("../../../dist/src/model/digest");
const { addWheels } = require("../../../dist/tools/generate/add-wheels");
const { readPackage } = require("../../../dist/tools/generate/npm/read-package");
const { NotServed } = require("../../../dist/tools/generate/registries");
const { addReleases } = require("../../../dist/tools/generate/update");
const { contentsOf, scratchDir } = require("../../support/scratch");
const { buildWheel } = require("../../support/wheels");

const DISK = { "compute.Disk": { fields: { zone: { computed: true }, key: { fields: { name: {} } } } } };

function buildPackage(version, overrides = {}) {
    const resource = (name, token) =>
        `class ${name} extends pulumi.CustomResource {\n}\n${name}.__pulumiType = '${token}';\n`;
    const keyType = (field) =>
        `export declare namespace compute {\n    interface DiskKey {\n        ${field};\n    }\n}\n`;
    const files = {
        "package.json": JSON.stringify({ name: "@pulumi/gcp", version }),
        "provider.js": resource("Provider", "gcp"),
        "provider.d.ts": "export declare class Provider extends X {\n}\nexport interface ProviderArgs {\n}\n",
        "types/input.d.ts": keyType("name?: pulumi.Input<string>"),
        "types/output.d.ts": keyType("name: string"),
        "compute/index.js":
            'load(["Disk"], () => require("./disk"));\n  return new exports.Disk(name, undefined, {});\n',
        "compute/disk.js": resource("Disk", "gcp:compute/disk:Disk"),
        "compute/disk.d.ts": [
            "/**\n * ## Import\n */\nexport declare class Disk extends pulumi.CustomResource {",
            "    readonly zone: pulumi.Output<string>;\n    readonly key: pulumi.Output<outputs.compute.DiskKey | undefined>;\n}",
            "export interface DiskArgs {\n    zone?: pulumi.Input<string>;\n    key?: pulumi.Input<inputs.compute.DiskKey>;\n}",
        ].join("\n"),
        ...overrides,
    };
    const dir = scratchDir();
    for (const [name, content] of Object.entries(files).filter(([, text]) => text)) {
        mkdirSync(path.dirname(path.join(dir, "package", name)), { recursive: true });
        writeFileSync(path.join(dir, "package", name), content);
    }
    const file = path.join(dir, `pulumi-gcp-${version}.tgz`);
    tar.create({ file, cwd: dir, gzip: true, sync: true }, ["package"]);
    return file;
}

/** `files` maps each listed version to its file, or to undefined if it is listed but not served. */
function registry(name, files) {
    const downloads = [];
    const download = (version) => {
        downloads.push(version);
        if (!files[version]) throw new NotServed(`no ${version}`);
        return files[version];
    };
    return { name, downloads, download, versions: () => Object.keys(files) };
}

describe("updating the dataset", () => {
    const wheels = {};
    const run = (dataDir, pip, npm = registry("npm", {}), named = []) =>
        addReleases({ dataDir, pip, npm, log() {} }, named);
    before(async () => {
        for (const version of ["8.0.0", "8.1.0", "8.2.0"]) wheels[version] = await buildWheel(version, DISK);
    });

    it("records each file's hash, and takes nested computed inputs from npm", async () => {
        const dir = scratchDir();
        await run(dir, registry("pip", wheels), registry("npm", { "8.1.0": buildPackage("8.1.0") }));
        const { sdk, typings } = new StoredDataset(dir);
        assert.deepEqual(
            sdk.index.releases.map((release) => release.sha256),
            Object.values(wheels).map((file) => sha256(readFileSync(file))),
        );
        assert.deepEqual([...typings.history("compute.Disk")], [["key.name", [["8.1.0", { computed: true }]]]]);
    });

    it("resumes after a bad wheel, reads only what it lacks, and ends with the same bytes", async () => {
        const [interrupted, whole] = [scratchDir(), scratchDir()];
        const broken = await buildWheel("8.1.0", DISK);
        truncateSync(broken, 300);
        await assert.rejects(run(interrupted, registry("pip", { ...wheels, "8.1.0": broken })), /truncated/);
        const pip = registry("pip", wheels);
        await run(interrupted, pip);
        await run(whole, registry("pip", wheels));
        assert.deepEqual(pip.downloads, ["8.1.0", "8.2.0"]);
        assert.deepEqual(contentsOf(interrupted), contentsOf(whole));
    });

    it("fills in the folders that an older dataset lacks", async () => {
        const dir = scratchDir();
        const pip = registry("pip", { "8.0.0": await buildWheel("8.0.0", { ...DISK, "compute.getDisk": {} }) });
        await run(dir, pip);
        const whole = contentsOf(dir);
        assert.match(whole[path.join("functions", "compute.json")], /compute\.getDisk/);
        for (const folder of ["functions", "python"]) rmSync(path.join(dir, folder), { recursive: true });
        await run(dir, pip);
        assert.deepEqual(contentsOf(dir), whole);
    });

    it("takes a release from npm only if it opens or closes a major line, and reports what was not served", async () => {
        const dir = scratchDir();
        const npm = registry("npm", { "8.1.0": buildPackage("8.1.0"), "8.2.0": buildPackage("8.2.0") });
        const unserved = await run(dir, registry("pip", { "8.0.0": wheels["8.0.0"], "8.1.0": undefined }), npm);
        const { sdk } = new StoredDataset(dir);
        assert.deepEqual(unserved, ["8.1.0 (pip)", "8.2.0 (pip)"]);
        assert.deepEqual(
            sdk.index.releases.map(({ origin }) => path.extname(origin)),
            [".whl", ".tgz"],
        );
        assert.deepEqual(sdk.at("compute.Disk", "8.2.0"), sdk.at("compute.Disk", "8.0.0"));
    });

    it("refuses a named release that nobody serves, and a file that holds another release", async () => {
        await assert.rejects(
            run(scratchDir(), registry("pip", wheels), undefined, ["8.7.0"]),
            /No registry serves pulumi-gcp 8\.7\.0/,
        );
        await assert.rejects(
            run(scratchDir(), registry("pip", { "8.5.0": wheels["8.0.0"] })),
            /holds 8\.0\.0, not 8\.5\.0/,
        );
    });

    it("leaves the data as it was if one local wheel is bad", async () => {
        const update = { dataDir: scratchDir(), log() {} };
        await addWheels(update, [wheels["8.0.0"]]);
        const before = contentsOf(update.dataDir);
        await assert.rejects(addWheels(update, [wheels["8.1.0"], "absent.whl"]), /absent\.whl: there is no such file/);
        assert.deepEqual(contentsOf(update.dataDir), before);
    });

    it("refuses an npm package that is incomplete, foreign, cut short or in unknown syntax", async () => {
        await assert.rejects(
            readPackage(buildPackage("8.0.0", { "compute/disk.js": "" })),
            /compute\/disk\.js is missing/,
        );
        await assert.rejects(
            readPackage(buildPackage("8.0.0", { "package.json": '{"name":"x"}' })),
            /not a release of/,
        );
        const novel = { "types/input.d.ts": "interface A {\n  a: A | B;\n}" };
        await assert.rejects(readPackage(buildPackage("8.0.0", novel)), /input\.d\.ts: unknown syntax: a: A \| B/);
        const file = buildPackage("8.0.0");
        truncateSync(file, 300);
        await assert.rejects(readPackage(file), /truncated/);
    });
});
