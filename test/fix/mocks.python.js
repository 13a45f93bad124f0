// Run by `npm run test:python`. It needs Python 3, and on its first run pip's registry.
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { cacheDir } = require("../../dist/tools/generate/cache");
const { py } = require("../support/source-programs");
const { PYTHON } = require("./mocks/programs");
const { assertFixKeepsBehavior } = require("./mocks/property");

describe("generated Python programs under Pulumi's mocks", function () {
    this.timeout(600_000);
    const venv = cacheDir("python-mocks");
    const python = path.join(venv, "bin/python");

    before(() => {
        execFileSync("python3", ["-m", "venv", venv]);
        execFileSync(python, ["-m", "pip", "install", "--quiet", "pulumi==3.200.0"]);
    });

    it("do the same before and after fix", () =>
        assertFixKeepsBehavior(PYTHON, py, "__main__.py", [python, path.join(__dirname, "mocks/run.py")]));
});
