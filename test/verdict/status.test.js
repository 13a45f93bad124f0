// The edges of the status and the exit code that both-commands.test.js does not reach with real data.
const assert = require("node:assert/strict");
const { headline } = require("../../dist/src/report/summary");
const { applyConfig } = require("../../dist/src/verdict/hit-state");
const { Exemptions } = require("../../dist/src/verdict/exemptions");
const { exitCodeOf, isComplete, statusOf } = require("../../dist/src/verdict/status");

const hit = (finding, urn = "urn") => ({
    finding: { id: "a:b.C", action: "decide", ...finding },
    at: { urn },
    state: "open",
});
const gap = (loss, scope = "stack", urn = "urn") => hit({ type: "gap", policy: "coverage", loss, scope, gap: {} }, urn);
const possible = (kind, possiblyBlocking) =>
    hit({ type: "change", policy: "behavior-change", doubt: { kind }, possiblyBlocking });
const output = () => hit({ type: "output", policy: "behavior-change" });
const unit = (hits, more) => ({ size: 1, hits, unread: [], ...more });
const report = (units, more) => ({
    kind: "stack",
    target: "9.0.0",
    failOn: [],
    notices: [],
    unread: [],
    units,
    ...more,
});
const PROBLEM = { file: "a", reason: "it is empty" };

describe("a unit's status, its exit code and whether it is complete", () => {
    for (const [title, given, failOn, expected] of [
        ["a line that was not read", unit([], { unread: [PROBLEM] }), [], ["not-fully-checked", 2, false]],
        ["a secret that decides a break", unit([possible("unknown-value", true)]), [], ["not-fully-checked", 2, false]],
        ["a secret that decides only a decision", unit([possible("unknown-value", false)]), [], ["review", 0, true]],
        ["a break that is possible for another reason", unit([possible("undated", true)]), [], ["review", 0, true]],
        ["a coverage finding that loses nothing", unit([gap("none")]), [], ["ready", 0, true]],
        [
            "a missed check, with coverage in --fail-on",
            unit([gap("unchecked")]),
            ["coverage"],
            ["not-fully-checked", 2, false],
        ],
        ["a use of the SDK that is no call", unit([gap("none", "resource")], { size: 0 }), [], ["ready", 0, true]],
        ["an output, with its policy in --fail-on", unit([output()]), ["behavior-change"], ["review", 0, true]],
    ]) {
        it(`are ${expected.join(", ")} for ${title}`, () =>
            assert.deepEqual(
                [statusOf(given, failOn), exitCodeOf(report([given], { failOn })), isComplete(given)],
                expected,
            ));
    }
});

describe("a run's exit code and headline", () => {
    const broken = unit([hit({ type: "change", policy: "breaking-change" })]);
    for (const [title, given, exitCode, words] of [
        ["no stack", report([]), 2, /^Nothing was checked/],
        ["no program", report([], { kind: "program" }), 0, /^Nothing to upgrade/],
        ["a file that belongs to no unit", report([unit([])], { unread: [PROBLEM] }), 2, /^Cannot call this ready/],
        [
            "a config that stops the check",
            report([unit([])], { notices: [gap("unchecked").finding] }),
            2,
            /^Cannot call/,
        ],
        ["two broken stacks of three", report([broken, broken, unit([])]), 0, /: 2 of 3 stacks need fixes\.$/],
    ]) {
        it(`agree on ${title}`, () => {
            assert.equal(exitCodeOf(given), exitCode);
            assert.match(headline(given).spans.join(""), words);
        });
    }
});

describe("applying the config", () => {
    const statesOf = (hits, entries, disabled = []) => {
        const exemptions = new Exemptions(
            entries.map((entry) => ({ reason: "Later", ...entry })),
            new Date(),
        );
        return applyConfig(hits, "shop", { settings: { exemptions }, disabled }).map(({ state }) => state);
    };

    it("keeps a gap of a resource on each, and one of a stack once for each state", () => {
        const hitsOf = (scope) => ["a", "b", "c"].map((urn) => gap("unchecked", scope, urn));
        assert.deepEqual(statesOf(hitsOf("resource"), [{ id: "*", urn: "a" }]), ["exempted", "open", "open"]);
        assert.deepEqual(statesOf(hitsOf("stack"), [{ id: "*", urn: "a" }]), ["exempted", "open"]);
    });

    it("does not hide an output with its policy", () =>
        assert.deepEqual(statesOf([output()], [], ["behavior-change"]), ["open"]));
});
