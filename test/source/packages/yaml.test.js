const assert = require("node:assert/strict");
const { projectOf } = require("../../support/manifests");

const program = (body) => `name: p\nruntime: yaml\n${body}\n`;
const yaml = (body, more) => projectOf("yaml", { "Pulumi.yaml": program(body), ...more });

describe("a YAML project's pulumi-gcp", () => {
    for (const body of [
        "packages: { gcp: gcp@VERSION }",
        "packages: { gcp: 'VERSION' }",
        "packages: { cloud: { source: pulumi/pulumi/gcp, version: VERSION }, aws: aws@6.0.0 }",
        "Resources: { a: { Type: 'gcp:pubsub:Topic', Options: { Version: VERSION } } }",
        "variables: { o: &o { version: VERSION } }\nresources: { a: { type: 'pulumi:providers:gcp', options: { <<: *o } }, b: { type: 'gcp:x:Y', options: *o } }",
        "variables: { a: { 'fn::invoke': { function: 'gcp:x:getY', options: { version: VERSION } } } }",
    ]) {
        it(`reads and raises ${body.split("\n").at(-1)}`, () => {
            const project = yaml(body.replace("VERSION", "8.41.1"));
            assert.equal(project.found(), "pulumi 8.41.1 from Pulumi.yaml");
            assert.deepEqual(project.bump().changed, { "Pulumi.yaml": program(body.replace("VERSION", "10.1.0")) });
        });
    }

    it("is the oldest where resources differ, and ignores other providers", () => {
        const resource = (type, version) =>
            `  ${type[0]}${version}: { type: '${type}', options: { version: ${version} } }`;
        const all = [resource("gcp:a:B", "8.41.1"), resource("gcp:a:B", "7.0.0"), resource("aws:a:B", "6.0.0")];
        const { version, newest } = yaml(`resources:\n${all.join("\n")}`).ask("gcpOf");
        assert.deepEqual([version, newest], ["7.0.0", "8.41.1"]);
    });

    it("takes sdks/gcp for a lock file, which only `pulumi install` rewrites", () => {
        const project = yaml("packages: { gcp: gcp@8.41.1 }", { "sdks/gcp/gcp-8.41.1.yaml": "" });
        assert.equal(project.bump().install, ".: pulumi install");
        const ahead = yaml("packages: { gcp: gcp@10.1.0 }", { "sdks/gcp/gcp-8.41.1.yaml": "" });
        assert.equal(ahead.ask("earlierVersionOf").version, "8.41.1");
    });

    it("says how to install the plugin where nothing names a version", () => {
        assert.match(yaml("").bump().reminders.join(), /pulumi plugin install resource gcp 10\.1\.0/);
    });
});
