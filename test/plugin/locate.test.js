const assert = require("node:assert/strict");
const { mkdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { cachedPlugin, installedPlugin, pluginAt } = require("../../dist/src/plugin/locate");
const { scratchDir } = require("../support/scratch");

/** An environment whose `pulumi` runs `script`. */
function withCli(script) {
    const [bin, home] = [scratchDir(), scratchDir()];
    writeFileSync(path.join(bin, "pulumi"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const folder = path.join(home, "plugins", "resource-gcp-v9.35.0");
    const env = { PATH: `${bin}${path.delimiter}${process.env.PATH}`, PULUMI_HOME: home };
    return { env, folder, file: path.join(folder, "pulumi-resource-gcp") };
}

describe("finding a plugin", () => {
    it("takes it from Pulumi's cache, unless it is half installed", () => {
        const { env, folder, file } = withCli("exit 1");
        mkdirSync(folder, { recursive: true });
        writeFileSync(file, "");
        assert.equal(installedPlugin("9.35.0", env), file);
        assert.equal(cachedPlugin("9.34.0", env), undefined);
        assert.deepEqual([pluginAt(folder), pluginAt(file)], [file, file]);
        writeFileSync(`${folder}.partial`, "");
        assert.equal(cachedPlugin("9.35.0", env), undefined);
    });

    it("has the CLI install a missing one", () => {
        const { env, file } = withCli('d="$PULUMI_HOME/plugins/$3-$4-v$5"; mkdir -p "$d"; : > "$d/pulumi-$3-$4"');
        assert.equal(installedPlugin("9.35.0", env), file);
    });

    it("says why there is none", () => {
        const { env, folder } = withCli("echo 'error: no route' >&2; exit 1");
        assert.throws(() => installedPlugin("9.35.0", env), /9\.35\.0 is not in Pulumi's cache.*error: no route/);
        assert.throws(() => pluginAt(folder), /There is no plugin at /);
    });
});
