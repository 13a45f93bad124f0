const path = require("node:path");
const { ts } = require("../support/source-programs");
const { JAVASCRIPT } = require("./mocks/programs");
const { assertFixKeepsBehavior } = require("./mocks/property");

describe("generated JavaScript programs under Pulumi's mocks", function () {
    this.timeout(600_000);
    const filesOf = () => ({ ...ts(""), "index.ts": "" });

    it("do the same before and after fix", () =>
        assertFixKeepsBehavior(JAVASCRIPT, filesOf, "main.js", [
            process.execPath,
            path.join(__dirname, "mocks/run.js"),
        ]));
});
