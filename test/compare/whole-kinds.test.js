// Kinds of change that need a note. A refresh that brings a new one fails here until somebody writes it.
const assert = require("node:assert/strict");
const { changesBetween } = require("../../dist/src/compare/changes");
const { check, dataset } = require("../support/analysis");

const ACCESS_CONTROL = /(^|\.)(iap|acls?|access|auth|iam|ingress|firewall|allow|den(y|ies))([A-Z.]|$)|Authoriz/;
const { versions } = dataset.sdk;
const lineEnds = versions.filter((version, at) => version.split(".")[0] !== versions[at + 1]?.split(".")[0]);

describe("every upgrade across a major line", function () {
    this.timeout(120_000);
    let changes;
    before(() => {
        changes = lineEnds.slice(1).flatMap((to, at) =>
            dataset.sdk.resources().flatMap((resource) => {
                const all = changesBetween(dataset, resource, lineEnds[at], to) ?? [];
                return all.map((change) => ({ ...change, from: lineEnds[at], all }));
            }),
        );
    });
    const names = (list) => list.map(({ resource, path }) => `${resource}.${path}`);

    it("counts it as a break when an access control stops being computed", () => {
        const found = changes.filter(({ kind, path }) => kind === "no-longer-computed" && ACCESS_CONTROL.test(path));
        assert.ok(names(found).includes("appengine.Application.iap"));
        assert.deepEqual(names(found.filter(({ consequence }) => consequence !== "breaks")), []);
    });

    it("warns about an empty list of blocks that becomes computed", () => {
        const lists = changes.filter(
            ({ kind, resource, path, from }) =>
                kind === "became-computed" && dataset.sdk.state(resource, path, from)?.input === "list<object>",
        );
        const hasNote = ({ path, all }) =>
            all.some((other) => other.path === path && JSON.stringify(other.note?.when)?.includes("minItems"));
        assert.ok(lists.length > 0);
        assert.deepEqual(names(lists.filter((change) => !hasNote(change))), []);
    });
});

describe("App Engine's Identity-Aware Proxy", () => {
    it("is one to fix where state shows it on, and the advice does not look for its secret in state", () => {
        const outputs = { iap: { enabled: true, oauth2ClientId: "demo", oauth2ClientSecret: "" } };
        const findings = check("appengine.Application", "9.37.1", "10.2.0", { locationId: "us-central" }, { outputs });
        const { policy, action, message } = findings.find(({ change }) => change?.path === "iap");
        assert.deepEqual([policy, action], ["breaking-change", "fix"]);
        assert.doesNotMatch(message, /stack export/);
    });
});
