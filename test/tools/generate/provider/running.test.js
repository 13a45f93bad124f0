const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { StoredTable } = require("../../../../dist/src/dataset/stored-table");
const { localBinary } = require("../../../../dist/tools/generate/provider/binaries");
const { isolationFault } = require("../../../../dist/tools/generate/provider/isolation");
const { Journal } = require("../../../../dist/tools/generate/provider/journal");
const { probe, probeUpgrade } = require("../../../../dist/tools/generate/provider/probe");
const { Readings } = require("../../../../dist/tools/generate/provider/readings");
const { ProviderCrash } = require("../../../../dist/tools/generate/provider/session");
const { measureReleases } = require("../../../../dist/tools/generate/provider/update");
const { TableWriter } = require("../../../../dist/tools/generate/table-writer");
const { fakeProvider } = require("../../../support/fake-provider");

describe("running the probe", () => {
    const cache = process.env.GCP_UPGRADE_CACHE;
    let dir;
    beforeEach(() => {
        dir = fs.mkdtempSync(path.join(os.tmpdir(), "probe-"));
        process.env.GCP_UPGRADE_CACHE = dir;
    });
    afterEach(() => {
        if (cache === undefined) delete process.env.GCP_UPGRADE_CACHE;
        else process.env.GCP_UPGRADE_CACHE = cache;
        fs.rmSync(dir, { recursive: true });
    });

    it("accepts only a network of its own with nothing in it", () => {
        const empty = { interfaces: ["lo"], sockets: 0, sharedWithParent: false };
        assert.equal(isolationFault(empty), undefined);
        assert.match(isolationFault({ ...empty, interfaces: ["lo", "eth0"] }), /eth0/);
        assert.match(isolationFault({ ...empty, sockets: 1 }), /sockets/);
        assert.match(isolationFault({ ...empty, sharedWithParent: true }), /shares/);
        assert.match(isolationFault({ ...empty, interfaces: [] }), /loopback is down/);
    });

    it("resumes after a line that was cut short", () => {
        const file = path.join(dir, "journal");
        new Journal(file).add("é", 1);
        fs.appendFileSync(file, '["b",');
        new Journal(file).add("c", 3);
        assert.deepEqual(Object.fromEntries(new Journal(file).entries), { é: 1, c: 3 });
    });

    it("loses one resource to a crash, and asks nothing twice", async () => {
        const { oracle, schema } = fakeProvider({ mode: { fill: "A" } });
        const types = Array.from({ length: 50 }, (_, at) => `t${at}`);
        let dead = false;
        const provider = {
            schemas: async () => Object.fromEntries(types.map((type) => [type, schema])),
            validate: oracle.validate,
            async plan(type, ...rest) {
                dead ||= type === "t7";
                await null;
                if (dead) throw new ProviderCrash("panic");
                return oracle.plan(type, ...rest);
            },
            stop: () => {
                dead = false;
            },
        };
        await probe({ provider, readings: new Readings("abc") }, () => {});
        const readings = new Readings("abc");
        assert.deepEqual(
            types.filter((type) => readings.of(type).facts.get("mode").default !== "A"),
            ["t7"],
        );
        assert.deepEqual(
            types.filter((type) => readings.of(type).crashed),
            ["t7"],
        );
        const { calls } = oracle;
        await probe({ provider, readings }, () => {});
        assert.equal(oracle.calls, calls);
    });

    it("follows a replacement through a gap, until a release fixes it", async () => {
        const added = { mode: { fill: 0, forceNew: true } };
        const answers = [];
        let older;
        for (const [at, specs] of [
            {},
            added,
            { mode: { forceNew: true } },
            added,
            { mode: { fill: 0 } },
            { mode: { fill: 0 } },
        ].entries()) {
            const { oracle, schema } = fakeProvider({ name: {}, ...specs });
            const newer = {
                provider: { ...oracle, schemas: async () => ({ t: schema }) },
                readings: new Readings(`v${at}`),
            };
            await probe(newer, () => {});
            if (older) await probeUpgrade(older, newer, () => {});
            if (older) answers.push(newer.readings.upgradesFrom(older.readings).entries.get("t mode"));
            older = newer;
        }
        assert.deepEqual(answers, [true, true, true, false, undefined]);
    });

    it("names a local binary after its file, and refuses a missing one", () => {
        const file = path.join(dir, "terraform-provider-google-beta_v7.45.0_x5");
        assert.throws(() => localBinary(file), /There is no file/);
        fs.writeFileSync(file, "");
        assert.equal(localBinary(file).origin, "terraform-provider-google-beta 7.45.0");
    });

    describe("for several releases", () => {
        const releases = { "1.0.0": "5.0.0", "1.0.1": "5.0.0", "1.1.0": "5.1.0", "1.2.0": "5.2.0" };
        const binaryOf = (upstream) => ({ file: upstream, sha256: upstream, origin: `google ${upstream}` });
        let jobs;
        const measure = (...versions) => {
            const launch = (job) => jobs.push([job.previous?.file, job.binary.file]);
            const download = (upstream) => (upstream === "5.1.0" ? undefined : binaryOf(upstream));
            return measureReleases({ dataDir: dir, download, launch, log() {} }, new Map(versions.map((it) => [it])));
        };
        beforeEach(async () => {
            jobs = [];
            fs.writeFileSync(path.join(dir, "upstream-versions.json"), JSON.stringify({ formatVersion: 1, releases }));
            const sdk = new TableWriter(path.join(dir, "sdk"));
            const thing = new Map(Object.entries({ "": {}, diskType: { input: "string" } }));
            sdk.add({ version: "1.0.0", origin: "", sha256: "" }, new Map([["a.B", thing]]));
            sdk.save();
            for (const upstream of ["5.0.0", "5.2.0"]) {
                const { oracle, schema } = fakeProvider({ disk_type: { fill: upstream } });
                const provider = { ...oracle, schemas: async () => ({ google_a_b: schema }) };
                await probe({ provider, readings: new Readings(upstream) }, () => {});
            }
        });

        it("probes each binary once, and skips a release that has none", () => {
            assert.deepEqual(measure(...Object.keys(releases)), ["1.1.0"]);
            assert.deepEqual(jobs, [
                [undefined, "5.0.0"],
                ["5.0.0", "5.2.0"],
            ]);
            const table = new StoredTable(path.join(dir, "provider"));
            assert.deepEqual(table.versions, ["1.0.0", "1.0.1", "1.2.0"]);
            const defaults = table
                .history("a.B")
                .get("diskType")
                .map(([version, state]) => [version, state.default]);
            assert.deepEqual(defaults, [
                ["1.0.0", "5.0.0"],
                ["1.2.0", "5.2.0"],
            ]);
        });

        it("plans the upgrade from a release that an earlier run saved", () => {
            measure("1.0.0");
            measure("1.2.0");
            assert.deepEqual(jobs.at(-1), ["5.0.0", "5.2.0"]);
        });

        it("refuses a release whose upstream version is unknown, before any work", () => {
            assert.throws(() => measure("1.0.0", "3.0.0"), /upstream-versions.json lacks 3.0.0/);
            assert.deepEqual(jobs, []);
        });
    });
});
