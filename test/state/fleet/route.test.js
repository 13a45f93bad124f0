const assert = require("node:assert/strict");
const { planRoute } = require("../../../dist/src/state/fleet/route");
const { scan, stackOf, topic } = require("../../support/command");

const RELEASES = ["1.0.0", "1.1.0", "1.2.0", "1.3.0", "1.4.0", "2.0.0", "2.1.0"];
/** `buggy` gives, by release, how many of the stacks a bug there affects. */
const candidates = (stacks = [], buggy = {}) =>
    RELEASES.map((version) => ({
        version,
        bugs: version in buggy ? [{ finding: { id: "bug" }, stacks: new Set(stacks.slice(0, buggy[version])) }] : [],
    }));
/** A stack with one finding. */
const hits = (id, change, others) => {
    const finding = { type: "change", id, action: "fix", versions: { from: "1.0.0" }, ...others };
    return { name: `stack-${id}`, hits: [{ finding: { ...finding, change: { release: "2.0.0", ...change } } }] };
};
const oldState = (id, stateBefore, release = "2.0.0", others = {}) =>
    hits(id, { release, note: { stateBefore } }, others);
const stopsFor = (findings, buggy) =>
    planRoute(findings, candidates(findings, buggy), "2.0.0").stops.map(({ release, reasons, bugs }) =>
        [release, ...reasons.map(({ id }) => id), ...bugs].join(" "),
    );

describe("which way", () => {
    it("is straight where no release between would help", () => {
        const findings = [
            hits("renamed", { kind: "input-renamed", remedy: { successor: "b", since: "1.2.0" } }),
            hits("aliased", { kind: "resource-removed", aliased: true, remedy: { successor: "a.B", since: "1.2.0" } }),
            hits("no overlap", { kind: "resource-removed", remedy: { successor: "a.B", since: "2.0.0" } }),
            oldState("no window", "2.0.0"),
            oldState("past it", "1.0.0"),
            oldState("harmless", "1.2.0", "2.0.0", { action: "none" }),
        ];
        assert.deepEqual(planRoute(findings, candidates(), "2.0.0"), { stops: [], beyond: undefined });
    });

    it("takes as few stops as serve every need", () => {
        const moved = hits("moved", { kind: "resource-removed", remedy: { successor: "a.B", since: "1.3.0" } });
        assert.deepEqual(stopsFor([oldState("a", "1.1.0"), moved]), ["1.4.0 a moved"]);
        assert.deepEqual(stopsFor([oldState("a", "1.1.0", "1.3.0"), moved]), ["1.2.0 a", "1.4.0 moved"]);
    });

    it("does not stop on a known bug, or says that it must", () => {
        assert.deepEqual(stopsFor([oldState("a", "1.2.0")], { "1.4.0": 1 }), ["1.3.0 a"]);
        const two = [oldState("a", "1.3.0"), oldState("b", "1.3.0")];
        assert.deepEqual(stopsFor(two, { "1.3.0": 1, "1.4.0": 2 }), ["1.3.0 a b bug"]);
        assert.deepEqual(stopsFor(two, { "1.4.0": 0 }), ["1.4.0 a b"], "a bug of stacks that do not stop there");
    });

    it("leads past a target that is too early for a fix", () => {
        const { beyond } = planRoute([hits("late", { remedy: { since: "2.1.0" } })], candidates(), "2.0.0");
        assert.deepEqual(beyond, { release: "2.1.0", ids: ["late"] });
    });

    it("stops a NAT gateway with old state before the release that would replace it", () => {
        const files = {
            "old.json": stackOf("7.9.0", [["compute.RouterNat", "nat", {}]], "old"),
            "other.json": stackOf("7.9.0", [topic()], "other"),
        };
        assert.match(
            scan(files, ["--to", "8.0.0"]).stdout,
            /Route: stop at 7\.35\.0 first with 1 stack \(shop\/old\)\. Refresh and deploy there, because `known-bad-release:compute.RouterNat@7.36.0` harms only state written before 7\.19\.0/,
        );
    });
});
