// However an object is laid out, the edits leave a program that parses, is mended and has all its comments.
const assert = require("node:assert/strict");
const fc = require("fast-check");
const languages = require("../support/source-programs");

const SYNTAX = {
    ts: {
        comment: "//",
        open: 'new gcp.compute.BackendService("b", {',
        close: "});",
        entries: ["name: 'a'", "iap: {}"],
    },
    py: {
        comment: "#",
        open: 'gcp.gkehub.Membership("m",',
        close: ")",
        entries: ["description='a'", "membership_id='m'", "labels={}"],
    },
    go: {
        comment: "//",
        open: 'gkehub.NewMembership(ctx, "m", &gkehub.MembershipArgs{',
        close: "})",
        entries: ['Description: pulumi.String("a")', "MembershipId: id"],
    },
};
const PROGRAMS = [
    ["ts", SYNTAX.ts],
    [
        "ts",
        {
            ...SYNTAX.ts,
            open: 'new gcp.gkehub.Membership("m", {',
            entries: ["description: 'a'", "membershipId: 'm'", "labels: {}"],
        },
    ],
    ["py", SYNTAX.py],
    ["py", { ...SYNTAX.py, open: 'gcp.compute.BackendService("b",', entries: ["name='a'", "iap={}"] }],
    ["go", SYNTAX.go],
    [
        "go",
        {
            ...SYNTAX.go,
            open: 'compute.NewBackendService(ctx, "b", &compute.BackendServiceArgs{',
            entries: ["Name: n", "PortName: p"],
        },
    ],
];

describe("fix on any layout", () => {
    for (const [language, { comment, open, close, entries }] of PROGRAMS) {
        it(`${language}: ${open}`, async () => {
            const gaps = fc.array(fc.constantFrom("", " ", "\n", "\r\n\t", "\n\n    ", ` ${comment} note, }\n  `), {
                minLength: 8,
                maxLength: 8,
            });
            const order = fc.shuffledSubarray(entries, { minLength: 1 });
            const property = fc.asyncProperty(order, gaps, fc.boolean(), async (chosen, spaces, hasLastComma) => {
                // Go ends a statement at a line break that follows a value.
                const beforeComma = (index) => (language === "go" ? "" : spaces[index + 4]);
                const parts = chosen.map((entry, index) => spaces[index] + entry + beforeComma(index));
                const body = open + parts.join(",") + (hasLastComma ? `,${spaces[7]}` : "") + close;
                const before = languages[language](body);
                const { files, result } = await languages.fix(before);
                assert.deepEqual([result.unreadable, result.exitCode], [[], 0]);
                assert.deepEqual(
                    result.findings.filter(({ fixing }) => fixing.when !== "never"),
                    [],
                );
                const comments = (all) => Object.values(all).join().split("note, }").length;
                assert.equal(comments(files), comments(before));
            });
            await fc.assert(property, {
                seed: Number(process.env.FUZZ_SEED ?? 14),
                numRuns: Number(process.env.FUZZ_RUNS ?? 30),
            });
        });
    }
});
