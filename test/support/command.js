// Builds state files, and runs the real command.
const { spawnSync } = require("node:child_process");
const { mkdirSync, writeFileSync } = require("node:fs");
const path = require("node:path");
const { tokenOf } = require("./analysis");
const { scratchDir } = require("./scratch");

const COMMAND = path.join(__dirname, "..", "..", "dist", "src", "cli", "main.js");

/** `zstd -19 --check` of an export with one iap.Brand on 9.37.0. */
const REAL_ZSTD = Buffer.from(
    "KLUv/QRo7QMA8gcZGHBvDpCGkCTZBohFAfX7b5svAjEE0v8vBNeVXB5+QSkIxVCmKC5OssNN1qi3asC+U6vJgH+cuWWZQJd2bZ5fHwR/KtmbFKOov91GW8gNs9n4YK6te3IpVS/SZAaI270GNylbAQgAbxCyFIEaAngY9Eclwrwr0O9ZSxkJNoW4",
    "base64",
);

const urnOf = (type, name, stack = "dev") => `urn:pulumi:${stack}::shop::${tokenOf(type)}::${name}`;

/** Each resource is `[type, name, inputs, other keys]`. A null version records none. */
function stackOf(version, resources, stack = "dev") {
    const provider = urnOf("Provider", "main", stack);
    const entries = [["Provider", "main", version ? { version } : {}, { provider: undefined }], ...resources];
    const saved = entries.map(([type, name, inputs = {}, others]) => ({
        urn: urnOf(type, name, stack),
        custom: true,
        id: "id-1",
        type: tokenOf(type),
        inputs,
        provider: `${provider}::id-1`,
        ...others,
    }));
    return { version: 3, deployment: { manifest: {}, resources: saved } };
}

const checkpointOf = ({ version, deployment }) => ({ version, checkpoint: { stack: "dev", latest: deployment } });

/** Writes files into a new folder. What is not text or bytes is written as JSON. */
function folderWith(files) {
    const dir = scratchDir();
    for (const [name, content] of Object.entries(files)) {
        mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
        const isRaw = typeof content === "string" || Buffer.isBuffer(content);
        writeFileSync(path.join(dir, name), isRaw ? content : JSON.stringify(content, null, 4));
    }
    return dir;
}

function run(args, { env, nodeArgs = [], command = COMMAND, ...options } = {}) {
    return spawnSync(process.execPath, [...nodeArgs, command, ...args], {
        encoding: "utf8",
        maxBuffer: 2 ** 28,
        env: { ...process.env, GCP_UPGRADE_TARGET: "", ...env },
        ...options,
    });
}

const scan = (files, args, options) => run(["scan", ".", ...args], { cwd: folderWith(files), ...options });

function scanJson(files, args, options) {
    const { status, stdout, stderr } = scan(files, [...args, "--format", "json"], options);
    const report = JSON.parse(stdout);
    const statuses = Object.fromEntries(report.stacks.map((stack) => [stack.name, stack.status]));
    return { ...report, status, stderr, statuses, ids: report.findings.map(({ id }) => id) };
}

/** A zstd frame of stored blocks. A number stands for that many spaces, in four bytes. */
function zstdFrame(blocks) {
    const body = blocks.flatMap((block, index) => {
        const isRun = typeof block === "number";
        const header = Buffer.alloc(3);
        header.writeUIntLE((isRun ? block * 8 + 2 : block.length * 8) + Number(index === blocks.length - 1), 0, 3);
        return [header, isRun ? Buffer.from(" ") : block];
    });
    return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58]), ...body]);
}

const FLOW_LOGS = "input-removed:compute.Subnetwork.enableFlowLogs";
/** Breaks from 8.41.1 to 9.0.0. */
const subnet = (name = "apps", others = {}) => ["compute.Subnetwork", name, { enableFlowLogs: true }, others];
const topic = (name = "events") => ["pubsub.Topic", name, {}];

module.exports = {
    COMMAND,
    FLOW_LOGS,
    REAL_ZSTD,
    checkpointOf,
    folderWith,
    run,
    scan,
    scanJson,
    stackOf,
    subnet,
    topic,
    urnOf,
    zstdFrame,
};
