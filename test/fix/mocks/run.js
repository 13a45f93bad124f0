// Runs each program of a JSON list on standard input under Pulumi's mocks, and prints what its resources got.
const { readFileSync } = require("node:fs");
const pulumi = require("@pulumi/pulumi");

async function run(source) {
    const [resources, options, printed] = [{}, {}, []];
    const resourceClass = (type) =>
        class extends pulumi.CustomResource {
            constructor(name, inputs, opts = {}) {
                super(`gcp:${type.replace(".", ":")}`, name, { ...inputs }, opts);
                options[name] = { ignored: opts.ignoreChanges ?? [], protect: !!opts.protect };
            }
        };
    const lookUp = (find) => new Proxy({}, { get: (_, name) => find(name) });
    const gcp = lookUp((module) => lookUp((name) => resourceClass(`${module}.${name}`)));
    await pulumi.runtime.setMocks({
        call: () => ({}),
        newResource({ type, name, inputs }) {
            if (type.startsWith("gcp:")) resources[name] = { type, inputs, ...options[name] };
            return { id: name, state: {} };
        },
    });
    const log = (value) => printed.push(pulumi.Output.isInstance(value) ? "an output" : JSON.stringify(value));
    await pulumi.runtime.runInPulumiStack(async () => {
        try {
            new Function("require", "console", source)((name) => (name === "@pulumi/gcp" ? gcp : pulumi), { log });
        } catch (error) {
            printed.push(`threw ${error.message}`);
        }
    });
    await pulumi.runtime.waitForRPCs();
    return { resources, printed };
}

(async () => {
    const results = [];
    for (const source of JSON.parse(readFileSync(0, "utf8"))) results.push(await run(source));
    process.stdout.write(JSON.stringify(results));
})();
