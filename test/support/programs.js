// Small programs for any provider version, and a way to read what a preview reported.
const path = require("node:path");
const pulumi = require("@pulumi/pulumi");
const { ROOT } = require("../../dist/tools/paths");

const TO_9 = { settings: { targetVersion: "9.0.0" } };
const RETENTION = "type-changed:storage.Bucket.retentionPolicy.retentionPeriod";
const FLOW_LOGS = "input-removed:compute.Subnetwork.enableFlowLogs";

/** Registers `<module>.<Resource>` as @pulumi/gcp would. Its `selfLink` is unknown in a preview. */
function resource(type, name, inputs, options = { version: "8.41.1" }) {
    const [module, className] = type.split(".");
    const token = `gcp:${module}/${className[0].toLowerCase()}${className.slice(1)}:${className}`;
    return new pulumi.CustomResource(token, name, { selfLink: undefined, ...inputs }, options);
}

function provider(name, version, config = {}) {
    return new pulumi.ProviderResource("gcp", name, config, { version });
}

/** With `enableFlowLogs`, which 9.0.0 removes, it breaks in a way that can be fixed today. */
function subnet(name, inputs, options) {
    return resource("compute.Subnetwork", name, { network: "vpc", ipCidrRange: "10.0.0.0/24", ...inputs }, options);
}

/** 9.0.0 makes the period a string, which can only be fixed with the bump. */
function retainedBucket(name, options) {
    return resource("storage.Bucket", name, { location: "EU", retentionPolicy: { retentionPeriod: 3600 } }, options);
}

function violationsOn({ violations }, name) {
    return violations.filter(({ urn }) => urn.endsWith(`::${name}`));
}

/** `<policy> <finding id>` for each finding on the named resource, sorted. */
function findingsOn(outcome, name) {
    return violationsOn(outcome, name)
        .flatMap(({ policy, message }) =>
            [...message.matchAll(/\[([a-z-]+:[^\]\s]+)\]/g)].map(([, id]) => `${policy} ${id}`),
        )
        .sort();
}

function preset(name) {
    return path.join(ROOT, "examples", `${name}.json`);
}

module.exports = {
    FLOW_LOGS,
    RETENTION,
    TO_9,
    findingsOn,
    preset,
    provider,
    resource,
    retainedBucket,
    subnet,
    violationsOn,
};
