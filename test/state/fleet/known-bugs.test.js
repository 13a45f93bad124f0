const assert = require("node:assert/strict");
const { dataset } = require("../../support/analysis");
const { stackOf, subnet } = require("../../support/command");
const { scanReport } = require("../../support/reports");

/** One resource that has each known bug of the 8.x and 9.x lines. */
const triggers = dataset.notes.all
    .filter(({ kind, since, trigger }) => kind === "known-bad-release" && trigger && /^[89]\./.test(since))
    .map(({ resource, trigger: { inputs = {}, outputs } }, index) => [
        [resource].flat()[0],
        `r${index}`,
        inputs,
        { outputs },
    ]);
const disk = ["compute.Disk", "data", { size: 10 }];
const FLEET = [
    stackOf("8.41.1", [subnet(), ["iap.Brand", "removed"]], "plain"),
    stackOf(null, [disk], "no-version"),
    stackOf("9.35.0", [disk], "ahead"),
    stackOf("8.41.1", triggers, "triggers"),
];

describe("the known bugs of each release", () => {
    for (const flags of [{}, { from: "8.41.1" }]) {
        it(`are what a scan with that release as --to finds${flags.from ? ", with --from" : ""}`, async () => {
            const fleet = flags.from ? FLEET.slice(0, 3) : FLEET;
            const { candidates } = (await scanReport(fleet, { ...flags, to: "10" })).rollout;
            assert.ok(candidates.length > 30);
            for (const { version, bugs } of candidates) {
                const { units } = await scanReport(fleet, { ...flags, to: version });
                const found = units.flatMap(({ name, hits }) =>
                    hits.flatMap(({ finding }) =>
                        finding.policy === "known-bad-release" ? `${finding.id} ${name}` : [],
                    ),
                );
                const shown = bugs.flatMap(({ finding, stacks }) =>
                    [...stacks].map(({ name }) => `${finding.id} ${name}`),
                );
                assert.deepEqual(shown.sort(), [...new Set(found)].sort(), version);
            }
        });
    }
});
