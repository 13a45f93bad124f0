// The real command on a small dataset that has every kind of change, so that snapshots do not move with data/.
const { cpSync, symlinkSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { ROOT } = require("../../dist/tools/paths");
const { writeDataset } = require("./datasets");
const { scratchDir } = require("./scratch");

const typed = (type, others) => ({ input: type, output: type, ...others });
const text = typed("string");
const root = (name, others) => ({ "": { token: `gcp:demo/${name.toLowerCase()}:${name}`, ...others } });
const steady = Object.fromEntries(
    ["mode", "tier", "source", "left", "right", "zone", "flag", "key"].map((name) => [name, text]),
);
const shared = { ...steady, tags: typed("list<string>"), rules: typed("list<object>"), "rules.kept": text };
const Provider = { "": { token: "pulumi:providers:gcp" } };

const oldSdk = {
    Provider: { ...Provider, endpoint: { input: "string" } },
    "demo.Gone": root("Gone"),
    "demo.Plain": root("Plain", { importable: true }),
    "demo.Thing": {
        ...root("Thing"),
        ...shared,
        "rules.legacy": text,
        policies: typed("list<object>"),
        etag: text,
        owner: text,
        period: typed("int"),
        ports: typed("list<object>"),
        network: text,
        schema: typed("string", { computed: true }),
        old: text,
        status: { output: "string" },
        token: { output: "string", secret: true },
        size: { output: "int" },
    },
};
const newSdk = {
    Provider,
    "demo.Fresh": root("Fresh"),
    "demo.Plain": { ...root("Plain"), extra: text },
    "demo.Thing": {
        ...root("Thing"),
        ...shared,
        policy: typed("object"),
        etag: { output: "string" },
        owner: typed("string", { required: true }),
        period: text,
        ports: typed("object"),
        network: typed("string", { computed: true }),
        schema: text,
        old: typed("string", { deprecated: true, successor: "mode" }),
        guard: typed("bool"),
        token: { output: "string" },
        size: { output: "string" },
    },
};
const measured = (paths) => ({ "demo.Thing": { "": { terraform: "google_demo_thing" }, ...paths } });
const oldProvider = measured({
    mode: { default: "OLD" },
    source: { default: "HUB" },
    tier: { allowed: ["A", "B", "C"] },
    left: { rules: {} },
    right: { rules: {} },
    zone: { replaces: false },
    tags: {},
});
const newProvider = measured({
    mode: { default: "NEW" },
    source: { default: null, upgradeReplaces: true },
    tier: { allowed: ["A", "B"] },
    left: { rules: { conflictsWith: ["right"] } },
    right: { rules: { conflictsWith: ["left"] } },
    zone: { replaces: true },
    tags: { unordered: true },
    guard: { default: true },
});
const note = (fields) => ({ resource: "demo.Thing", source: "https://example.com/a", ...fields });

const DATA = {
    sdk: { "1.0.0": oldSdk, "1.1.0": oldSdk, "2.0.0": newSdk, "2.1.0": newSdk, "2.2.0": newSdk },
    typings: { "1.0.0": {}, "2.2.0": {} },
    provider: { "1.0.0": oldProvider, "1.1.0": oldProvider, "2.0.0": newProvider },
    notes: [
        note({ kind: "behavior", path: "flag", since: "2.0.0", possible: true, consequence: "replaces" }),
        note({
            kind: "known-bad-release",
            path: "key",
            since: "2.1.0",
            fixedIn: "2.2.0",
            when: { is: "set" },
            effect: "An edit is dropped.",
        }),
    ],
};

/** Returns the path of the command. */
function installSampleProduct() {
    const dir = scratchDir();
    for (const folder of ["src", "rules"])
        cpSync(path.join(ROOT, "dist", folder), path.join(dir, "dist", folder), { recursive: true });
    symlinkSync(path.join(ROOT, "node_modules"), path.join(dir, "node_modules"));
    writeFileSync(path.join(dir, "package.json"), JSON.stringify({ version: "0.0.0" }));
    writeDataset(DATA, path.join(dir, "data"));
    return path.join(dir, "dist", "src", "cli", "main.js");
}

module.exports = { installSampleProduct };
