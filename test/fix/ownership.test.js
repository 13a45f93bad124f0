// Which literals belong to one call, and what an edit of a value needs beyond that.
const assert = require("node:assert/strict");
const { assertFixes, fix, go, py, stateOf, ts } = require("../support/source-programs");

const bucket = (policy) => `new gcp.storage.Bucket("b", { retentionPolicy: ${policy} });\n`;
const service = (container) => `new gcp.cloudrunv2.Service("s", { template: { containers: ${container} } });\n`;
const main = (files) => Object.values(files).at(-1);

describe("a literal that only one call uses", () => {
    // `@` stands for the literal.
    const owned = {
        "a key of a variable": `const all = { other: 1, web: @ };\nlog(all.other);\n${bucket("all.web")}`,
        "a later assignment": 'const args = {};\nargs.retentionPolicy = @;\nnew gcp.storage.Bucket("b", args);',
        "a callback": bucket("name.apply(() => (@))"),
        "a wrapper": bucket("pulumi.output(@)"),
    };
    for (const [title, program] of Object.entries(owned)) {
        const [before, after] = ["1", '"1"'].map((value) => program.replace("@", `{ retentionPeriod: ${value} }`));
        it(`is edited in ${title}`, () => assertFixes("ts", before, after));
    }

    it("is edited where it is appended to a list", () => {
        const program = (ports) => `const list = [];\nlist.push({ ports: ${ports} });\n${service("list")}`;
        return assertFixes("ts", program("[{}]"), program("{}"));
    });
});

describe("an input that stays as it is", () => {
    const POLICY = "{ retentionPeriod: 1 }";
    const cases = {
        "its variable is also passed on whole": ts(
            `const all = { web: ${POLICY} };\nconsole.log(all);\n${bucket("all.web")}`,
        ),
        "its helper is exported": ts(`export const policy = () => (${POLICY});\n${bucket("policy()")}`),
        "its block is assigned, then read": ts(
            `const args = {};\nargs.retentionPolicy = ${POLICY};\nconsole.log(args.retentionPolicy);\nnew gcp.storage.Bucket("b", args);`,
        ),
        "its list has another name": ts(
            `const list = [{ ports: [{}] }];\nexport const same = list;\nsame.push({});\n${service("list")}`,
        ),
        "a later spread may override it": ts(bucket("{ retentionPeriod: 1, ...load() }")),
        "it may be undefined": ts(bucket("{ retentionPeriod: isProd ? 1 : undefined }")),
        "its value is a variable that the edit would not convert": ts(
            'const off = false;\nnew gcp.sql.DatabaseInstance("d", { settings: { ipConfiguration: { requireSsl: off } } });',
        ),
        "its list has a spread": ts(`const more = [{}];\n${service("[{ ports: [...more] }]")}`),
        "its list has any number of items": ts(service("[{ ports: names.map((name) => ({ name })) }]")),
        "its list is read by length": ts(`const ports = [{}];\nconsole.log(ports.length);\n${service("[{ ports }]")}`),
        "it is written twice": ts('new gcp.bigtable.TableIamMember("m", { instance: "a", instance: "b" });'),
        "a helper's ** may come from anywhere": py(
            'def more():\n    return {**shared}\nfrom other import shared\ngcp.compute.BackendService("b", **more())',
        ),
        "it is a map of another type in Go": go(
            '\tcompute.NewInstanceTemplate(ctx, "t", &compute.InstanceTemplateArgs{Metadata: pulumi.Map{"a": pulumi.Int(1)}})',
            "7.20.0",
        ),
    };
    for (const [title, before] of Object.entries(cases)) {
        it(title, async () => {
            const { files, result } = await fix(before, { force: true });
            assert.equal(main(files).replace("sdk/v10", "sdk/v7"), main(before));
            assert.ok(result.findings.some(({ action, fixing }) => action !== "none" && fixing.when === "never"));
        });
    }
});

describe("a value from saved state, inside a list", () => {
    const program = (more) =>
        `new gcp.compute.RegionBackendService("r", { backends: [{ group: a${more} }, { group: b${more} }] });`;
    const saved = (...modes) => ({
        states: [
            stateOf("dev", [
                [
                    "gcp:compute/regionBackendService:RegionBackendService",
                    "r",
                    { backends: modes.map((balancingMode) => ({ balancingMode })) },
                ],
            ]),
        ],
    });

    it("is written only where every item has it, since state can hold them in another order", async () => {
        await assertFixes("ts", program(""), program(', balancingMode: "RATE"'), saved("RATE", "RATE"));
        await assertFixes("ts", program(""), program(""), saved("RATE", "UTILIZATION"));
    });
});
