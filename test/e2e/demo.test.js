const assert = require("node:assert/strict");
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const { ROOT } = require("../../dist/tools/paths");
const { FLOW_LOGS, RETENTION } = require("../support/programs");

describe("npm run demo", function () {
    this.timeout(300_000);

    it("prints these findings, and none on the other resources", async () => {
        const { stdout } = await promisify(execFile)(process.execPath, ["dist/tools/demo.js"], { cwd: ROOT });
        const printed = [
            ...stdout.matchAll(/- \[advisory\](?: \[severity: \w+\])? +(\S+) +\(\S+ (\S+)\)\n.*\n.*\[(\S+)\]$/gm),
        ];
        assert.equal(printed.length, stdout.match(/- \[\w+\]/g).length, stdout);
        assert.deepEqual(printed.map((match) => match.slice(1).join(" ")).sort(), [
            "behavior-change run-api default-changed:projects.Service.disableOnDestroy",
            `breaking-change apps ${FLOW_LOGS}`,
            `breaking-change-on-bump invoices ${RETENTION}`,
            "computed-value payments became-computed:compute.RegionNetworkEndpointGroup.network",
            "computed-value storefront became-computed:compute.RegionNetworkEndpointGroup.network",
            "known-bad-release invoices known-bad-release:storage.Bucket@9.0.0",
            "replacement-risk images default-changed:artifactregistry.Repository.remoteRepositoryConfig.dockerRepository.publicRepository",
        ]);
        assert.match(stdout, /13 to create/);
    });
});
