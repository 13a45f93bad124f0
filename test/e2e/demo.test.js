const assert = require("node:assert/strict");
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const { ROOT } = require("../../dist/tools/paths");
const { FLOW_LOGS } = require("../support/programs");

describe("npm run demo", function () {
    this.timeout(300_000);

    it("shows the bump being stopped, with these findings and none on the other resources", async () => {
        const { stdout } = await promisify(execFile)(process.execPath, ["dist/tools/demo.js"], { cwd: ROOT });
        const printed = [
            ...stdout.matchAll(/- \[(\w+)\](?: \[severity: \w+\])? +(\S+) +\(\S+ (\S+)\)\n.*\n.*\[(\S+)\]$/gm),
        ];
        assert.equal(printed.length, stdout.match(/- \[\w+\]/g).length, stdout);
        const findings = printed.map((match) => match.slice(1).join(" "));
        assert.deepEqual(findings.filter((line) => !/ (plugin-unanswered|state-migrated):/.test(line)).sort(), [
            "advisory behavior-change run-api default-changed:projects.Service.disableOnDestroy",
            "advisory computed-value payments became-computed:compute.RegionNetworkEndpointGroup.network",
            `mandatory breaking-change apps ${FLOW_LOGS}`,
            "mandatory replacement-risk images default-changed:artifactregistry.Repository.remoteRepositoryConfig.dockerRepository.publicRepository",
        ]);
        assert.match(stdout, /The pack stopped the upgrade\.\n$/);
    });
});
