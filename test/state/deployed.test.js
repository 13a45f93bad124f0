const assert = require("node:assert/strict");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const { readDeployed } = require("../../dist/src/state/deployed");
const { stackOf, topic, urnOf } = require("../support/command");
const { scratchDir } = require("../support/scratch");

const URN = urnOf("pubsub.Topic", "events");

/** Reads with a `pulumi` that runs this script. */
function readWith(script, timeout) {
    const dir = scratchDir();
    writeFileSync(path.join(dir, "pulumi"), `#!${process.execPath}\n${script}`, { mode: 0o755 });
    return readDeployed(URN, { PATH: dir, PULUMI_ORGANIZATION: "acme" }, timeout);
}
const printing = (stack) => `console.log(${JSON.stringify(JSON.stringify(stack))})`;

describe("reading the deployed state", () => {
    it("exports this stack, without its secrets", () => {
        const expected = "stack export --non-interactive --stack=acme/shop/dev";
        const stack = readWith(
            `if (process.argv.slice(2).join(" ") === "${expected}") ${printing(stackOf("8.41.1", [topic()]))}`,
        );
        assert.equal(stack.resources[1].version, "8.41.1");
    });

    it("names what went wrong", () => {
        assert.equal(readDeployed(URN, { PATH: scratchDir() }), "no-cli");
        assert.equal(readWith("setInterval(() => {}, 1000)", 200), "timeout");
        assert.equal(readWith("process.exit(255)"), "failed");
        assert.equal(readWith('console.log("{}")'), "failed");
        assert.equal(readWith(printing(stackOf("8.41.1", [topic()], "prod"))), "other-stack");
    });
});
