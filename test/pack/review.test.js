// Exemptions and faults during a bump, with a `pulumi` that prints saved state.
const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { RunningPack, requestsFor } = require("../../dist/tools/analyzer-client");
const { ROOT } = require("../../dist/tools/paths");
const { tokenOf } = require("../support/analysis");
const { folderWith, stackOf, urnOf } = require("../support/command");

const SUBNET = "compute.Subnetwork";
const ID = `input-removed:${SUBNET}.enableFlowLogs`;
const INPUTS = { enableFlowLogs: true };

describe("the pack, with saved state", () => {
    let pack;
    let dir;
    before(async () => {
        dir = folderWith({ "state.json": stackOf("8.41.1", [[SUBNET, "apps", INPUTS]]), calls: "" });
        const script = `#!/bin/sh\necho >>'${dir}/calls'\n/bin/cat '${dir}/state.json'\n`;
        writeFileSync(path.join(dir, "pulumi"), script, { mode: 0o755 });
        pack = await RunningPack.start(ROOT, { PATH: dir, PULUMI_HOME: dir });
    });
    after(() => pack.stop());

    async function policiesFor(version, settings, type = tokenOf(SUBNET)) {
        await pack.configure({ noAction: "hide", exemptions: [], ...settings });
        const { diagnostics } = await pack.check(
            requestsFor({ urn: urnOf(SUBNET, "apps"), type, version, inputs: INPUTS }),
        );
        return diagnostics.filter(({ message }) => message.endsWith(`[${ID}]`)).map(({ policy }) => policy);
    }
    const exempting = (entry) => ({ exemptions: [{ id: ID, reason: "Accepted", ...entry }] });
    const exportCount = () => readFileSync(path.join(dir, "calls"), "utf8").length;

    it("exports nothing for a resource of another provider, or when told to read no state", async () => {
        await policiesFor("8.41.1", {}, "aws:ec2/subnet:Subnet");
        await policiesFor("8.41.1", { fromVersion: "program" });
        assert.equal(exportCount(), 0);
        await policiesFor("8.41.1", {});
        assert.equal(exportCount(), 1);
    });

    it("lets an exemption through the bump only with `onBump`", async () => {
        assert.deepEqual(await policiesFor("8.41.1", exempting({})), []);
        assert.deepEqual(await policiesFor("9.35.0", exempting({})), ["breaking-change"]);
        assert.deepEqual(await policiesFor("9.35.0", exempting({ onBump: true })), []);
        for (const other of [{ urn: "*::another" }, { expires: "2020-01-01" }])
            assert.deepEqual(await policiesFor("9.35.0", exempting({ onBump: true, ...other })), ["breaking-change"]);
    });

    it("takes `onBump` for granted where it only guards bumps, unless the entry says no", async () => {
        const guarding = (entry) => ({ targetVersion: "program", ...exempting(entry) });
        assert.deepEqual(await policiesFor("9.35.0", guarding({})), []);
        assert.deepEqual(await policiesFor("9.35.0", guarding({ onBump: false })), ["breaking-change"]);
        assert.deepEqual(await policiesFor("8.41.1", { targetVersion: "program" }), []);
    });

    it("guards the bump under any mistake in the settings", async () => {
        const mistakes = [
            { targetVersion: 9 },
            { exemptions: "all" },
            { fromVersion: "program", targetVersion: "program" },
        ];
        for (const mistake of mistakes) assert.deepEqual(await policiesFor("9.35.0", mistake), ["breaking-change"]);
    });
});
