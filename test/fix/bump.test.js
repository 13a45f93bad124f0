const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { contentsOf } = require("../support/scratch");
const { command, fix, folderWith, go, py, ts, sharedByTwo } = require("../support/source-programs");

/** Its edit needs the bump. */
const bucket = (period = 60) => `new gcp.storage.Bucket("b", { retentionPolicy: { retentionPeriod: ${period} } });\n`;
const BREAK = 'new gcp.gkehub.Membership("m", { description: load() });\n';
const configWith = (config) => path.join(folderWith({ "c.json": JSON.stringify(config) }), "c.json");
const exempting = (id, more) =>
    configWith({ settings: { targetVersion: "10.1.0", exemptions: [{ id, reason: "Known", ...more }] } });
const below = (dir, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`${dir}/${name}`, text]));

describe("a bump", () => {
    const holding = {
        "a break that can be fixed today": [BREAK, /Membership.description is open/],
        "a removed resource": ['new gcp.iap.Brand("b", {}, { retainOnDelete: true });', /iap.Brand is open/],
        "a removed resource whose successor is new": [
            'new gcp.beyondcorp.AppConnector("s", {}, { retainOnDelete: true });',
            /AppConnector is open/,
            {},
            "7.38.0",
        ],
        "a decision that can be answered today": ['new gcp.projects.Service("a", {});', /disableOnDestroy is open/],
        "a part of a load balancer that may be unset": [
            'new gcp.compute.BackendService("s", { ...load() });',
            /loadBalancingScheme is open/,
        ],
        "a replacement that only a refresh prevents": [
            'new gcp.filestore.Instance("f", {});',
            /protocol is open/,
            {},
            "7.20.0",
        ],
        "a use of the SDK that was not read": ["make(gcp.compute.Subnetwork);", /could hide a break/],
        "an exempted break": [BREAK, /not with `onBump`/, { config: exempting("input-removed:*") }],
        "a disabled break": [BREAK, /policy is disabled/, { config: configWith({ "breaking-change": "disabled" }) }],
        "an unknown release": ["", /not a release/, { to: "9.99.0" }],
    };
    for (const [title, [code, cause, flags, from = "8.41.1"]] of Object.entries(holding)) {
        it(`is held whole by ${title}, and made whole by --force`, async () => {
            const before = ts(bucket() + code, from);
            const { files, held } = await fix(before, flags);
            assert.deepEqual(files, before);
            assert.ok(
                held[0].causes.some(({ reason }) => cause.test(reason)),
                JSON.stringify(held),
            );
            const forced = await fix(before, { ...flags, force: true });
            assert.deepEqual(forced.files, ts(bucket('"60"') + code, flags?.to ?? "10.1.0"));
            assert.equal(forced.held[0].causes.length, held[0].causes.length);
        });
    }

    const passing = {
        "a break that needs the target": [bucket("pulumi.secret(1)")],
        "a decision that needs the target": ['new gcp.cloudrunv2.Job("j", {});'],
        "an exempted use that was not read": ["make(gcp.compute.Subnetwork);", { config: exempting("unread-use:*") }],
        "an exempted decision": ['new gcp.projects.Service("a", {});', { config: exempting("default-changed:*") }],
        "a break that is exempted on the bump": [BREAK, { config: exempting("input-removed:*", { onBump: true }) }],
    };
    for (const [title, [code, flags]] of Object.entries(passing)) {
        it(`is not held by ${title}`, async () =>
            assert.deepEqual((await fix(ts(code), flags)).files, ts(code, "10.1.0")));
    }

    it("goes to the newest release that the project's own registry has, for a bare major", async () =>
        assert.deepEqual((await fix(ts(bucket()), { to: "10" })).files, ts(bucket('"60"'), "10.1.0")));

    it("is held by an edit that needs it in a file of several projects", async () => {
        const before = sharedByTwo(ts(bucket()));
        assert.deepEqual((await fix(before)).files, before);
    });

    it("is never a downgrade", async () => {
        const before = ts(bucket('"60"'), "10.1.0");
        assert.deepEqual((await fix(before, { to: "9.37.0", force: true })).files, before);
    });

    it("leaves Go's imports with a go.mod that is held", async () => {
        const before = go('\tgkehub.NewMembership(ctx, "m", &gkehub.MembershipArgs{Description: load()})');
        assert.deepEqual((await fix(before)).files, before);
    });

    it("moves the projects that share a manifest together, and the others apart", async () => {
        const { "package.json": manifest, ...plain } = ts(bucket());
        const { "package.json": _, ...broken } = ts(BREAK);
        const shared = {
            "package.json": JSON.stringify({ workspaces: ["*"], ...JSON.parse(manifest) }),
            ...below("a", plain),
            ...below("b", broken),
        };
        const { files } = await fix({ ...below("shared", shared), ...below("own", ts(bucket())) });
        assert.deepEqual(files, { ...below("shared", shared), ...below("own", ts(bucket('"60"'), "10.1.0")) });
    });

    it("fails the run while it is held, even with no finding to fail on", () => {
        const dir = folderWith(ts('new gcp.projects.Service("a", {});'));
        const { status, stdout } = command(dir, "fix", "--bump");
        assert.equal(status, 1);
        assert.match(stdout, /The bump is held back[\s\S]*--force/);
        assert.deepEqual(
            [command(dir, "fix", "--force").status, command(dir, "fix", "--bump", "--force").status],
            [2, 0],
        );
    });
});

describe("the patch of --dry-run", () => {
    const URL = "--extra-index-url https://user:hunter2@pkg.example/simple\n";
    const SDK = "pulumi-gcp==7.38.0\n";
    const requirements = {
        "a credential before the change": URL + SDK,
        "a credential right after it": SDK + URL,
        "a credential further on": `${SDK}requests\n${URL}`,
        "a token in a query": `${SDK}lib @ https://pkg.example/lib.zip?token=hunter2\n`,
        "UTF-16": Buffer.from(`\uFEFF${SDK}`, "utf16le"),
    };
    for (const [title, content] of Object.entries(requirements)) {
        it(`applies from the repository's root, with ${title}`, () => {
            const files = below("infra/my app", {
                ...py('gcp.compute.BackendService("b")\n'),
                "requirements.txt": content,
            });
            const [patched, fixed] = [folderWith(files), folderWith(files)];
            spawnSync("git", ["init", "-q"], { cwd: patched });
            const { stdout, stderr } = command(path.join(patched, "infra"), "fix", "--bump", "--dry-run");
            assert.doesNotMatch(stdout + stderr, /hunter2/);
            assert.match(stdout, /\+\uFEFF?pulumi-gcp==10\.1\.0/);
            const applied = spawnSync("git", ["apply"], { cwd: patched, input: stdout, encoding: "utf8" });
            assert.equal(applied.status, 0, applied.stderr);
            assert.equal(command(fixed, "fix", "--bump").status, 0);
            assert.notDeepEqual(contentsOf(fixed), files);
            for (const name of Object.keys(files))
                assert.deepEqual(readFileSync(path.join(patched, name)), readFileSync(path.join(fixed, name)));
        });
    }
});
