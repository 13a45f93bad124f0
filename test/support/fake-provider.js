// A provider in memory that answers like Terraform's plugin SDK: one error per input, none from inside a faulty block.
const { ExtData } = require("@msgpack/msgpack");
const { inputsOf } = require("../../dist/tools/generate/provider/schema");
const { valueAt } = require("../../dist/tools/generate/provider/values");

const UNKNOWN = new ExtData(0, Uint8Array.of(0));

/** A spec is a Field plus what only the provider knows: `fill`, `forceNew`, `enum`, `limit` and the four rules. */
function schemaOf(specs) {
    const convert = (level, parent) =>
        Object.entries(level).map(([name, { fields, ...spec }]) => {
            const path = parent ? `${parent}.${name}` : name;
            const block = fields && { type: "object", shape: "list", block: true, fields: convert(fields, path) };
            return { name, path, type: "string", shape: "single", input: true, ...block, ...spec };
        });
    return { version: 0, fields: convert(specs, "") };
}

const keyOf = (path) => path.replaceAll(".", ".0.");

function fakeProvider(specs, { refuse = () => false } = {}) {
    const schema = schemaOf(specs);
    const inputs = inputsOf(schema.fields);

    function complaint(field, config) {
        const isSet = (path) => [valueAt(config, path) ?? []].flat().length > 0;
        const say = (summary, text) => `${summary}\n"${keyOf(field.path)}": ${text}`;
        const list = (paths) => `\`${paths.map(keyOf).sort()}\``;
        const { exactlyOneOf: one, atLeastOneOf: some, requiredWith: needed, conflictsWith: rivals = [] } = field;
        const invalid = "Invalid combination of arguments";
        const missing = "Missing required argument";
        if (one && !one.some(isSet)) return say(invalid, `one of ${list(one)} must be specified`);
        if (one?.filter(isSet).length > 1) return say(invalid, `only one of ${list(one)} can be specified`);
        if (some && !some.some(isSet)) return say(missing, `one of ${list(some)} must be specified`);
        if (!isSet(field.path)) return undefined;
        if (needed && !needed.every(isSet)) {
            return say(missing, `all of ${list([field.path, ...needed])} must be specified`);
        }
        const rival = rivals.find(isSet);
        if (rival) return say("Conflicting configuration arguments", `conflicts with ${keyOf(rival)}`);
        const items = [valueAt(config, field.path)].flat();
        if (items.length > field.limit) {
            return `Too many list items\nAttribute ${keyOf(field.path)} supports ${field.limit} item maximum`;
        }
        const choices = field.enum?.map((choice) => JSON.stringify(choice)).join(" ");
        return choices && `expected ${keyOf(field.path)} to be one of [${choices}], got ${items[0]}`;
    }

    const validate = (fields, config) =>
        fields.flatMap((field) => {
            const error = complaint(field, config);
            if (error) return [error];
            return field.fields && valueAt(config, field.path).length > 0 ? validate(field.fields, config) : [];
        });

    const fill = (fields, values, prior) =>
        Object.fromEntries(
            fields.map((field) => {
                const [value, old] = [values[field.name], prior?.[field.name]];
                if (field.fields && value.length > 0) return [field.name, [fill(field.fields, value[0], old?.[0])]];
                if (field.ignored && prior) return [field.name, old];
                if (value !== null && !field.fields) return [field.name, value];
                if ("fill" in field) return [field.name, field.fill?.call ? field.fill(values) : field.fill];
                return [field.name, field.computed || field.open ? (prior ? old : UNKNOWN) : value];
            }),
        );

    const oracle = {
        calls: 0,
        async validate(_, config) {
            oracle.calls++;
            return validate(schema.fields, config);
        },
        async plan(_, config, prior) {
            oracle.calls++;
            if (refuse(config)) return { errors: ["refused"], planned: {}, replace: [], legacy: true };
            const planned = fill(schema.fields, config, prior);
            const differs = (path) => `${valueAt(planned, path) ?? null}` !== `${valueAt(prior, path) ?? null}`;
            const forced = [...inputs.values()].filter(({ forceNew, path }) => prior && forceNew && differs(path));
            const named = ({ path }) => (inputs.get(path.split(".")[0]).shape === "set" ? path.split(".")[0] : path);
            return { errors: [], planned, replace: forced.map(named), legacy: true };
        },
        upgrade: async (_type, _version, state) => state,
    };
    return { oracle, schema };
}

module.exports = { fakeProvider, schemaOf };
