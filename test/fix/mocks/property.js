// The property: whatever `fix` does to a program, its resources get the same, and it does the same besides.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { fix } = require("../../support/source-programs");
const { generate } = require("./programs");

const COUNT = Number(process.env.FIX_PROGRAMS ?? 150);
const SEED = Number(process.env.FIX_SEED ?? 1);
const SSL_MODES = { false: "ALLOW_UNENCRYPTED_AND_ENCRYPTED", true: "TRUSTED_CLIENT_CERTIFICATE_REQUIRED" };

/** What the inputs mean to Google Cloud, in one form for both versions. Giving an input by both names is a fault. */
function meaningOf({ type, inputs, ignored, protect }, isBumped) {
    const meant = structuredClone(inputs);
    const move = (holder, path, successor, convert = (value) => value) => {
        const key = path.split(".").at(-1);
        const written = key in holder ? path : path.replace(key, successor);
        const values = [convert(holder[key]), holder[successor]].filter((value) => value !== undefined);
        holder[successor] = { values, isIgnored: ignored.includes(written) };
        delete holder[key];
    };
    if (type === "gcp:compute:BackendService") meant.loadBalancingScheme ??= isBumped ? "EXTERNAL_MANAGED" : "EXTERNAL";
    if (type === "gcp:gkehub:Membership") delete meant.description;
    if (type === "gcp:storage:Bucket")
        meant.retentionPolicy.retentionPeriod = String(meant.retentionPolicy.retentionPeriod);
    if (type === "gcp:bigtable:TableIamMember") move(meant, "instance", "instanceName");
    if (type === "gcp:sql:DatabaseInstance")
        move(
            meant.settings.ipConfiguration,
            "settings.ipConfiguration.requireSsl",
            "sslMode",
            (value) => SSL_MODES[value],
        );
    return { meant, ignored, protect };
}

function behaviorOf({ resources, printed }, isBumped) {
    return {
        printed,
        resources: Object.keys(resources)
            .sort()
            .map((name) => [name, meaningOf(resources[name], isBumped)]),
    };
}

/** `filesOf` gives a project's files, and `main` names the program among them. */
async function assertFixKeepsBehavior(language, filesOf, main, [command, ...args]) {
    const programs = generate(language, COUNT, SEED);
    const fixed = [];
    for (const program of programs) fixed.push((await fix({ ...filesOf(""), [main]: program })).files);
    const input = JSON.stringify([...programs, ...fixed.map((files) => files[main])]);
    const results = JSON.parse(execFileSync(command, args, { input, maxBuffer: 2 ** 26, stdio: "pipe" }));
    for (const [index, program] of programs.entries()) {
        const [before, after, edited] = [results[index], results[COUNT + index], fixed[index][main]];
        assert.ok(before.resources.it, `This program does not run:\n${program}\n${before.printed}`);
        const isBumped = Object.values(fixed[index]).some((text) => text.includes("10.1.0"));
        const change = `${program}\n${isBumped ? "was bumped, and " : ""}became\n\n${edited}`;
        assert.deepEqual(behaviorOf(after, isBumped), behaviorOf(before, false), change);
    }
    const edits = programs.filter((program, index) => fixed[index][main] !== program).length;
    assert.ok(edits > COUNT / 5, `only ${edits} programs were edited`);
}

module.exports = { assertFixKeepsBehavior };
