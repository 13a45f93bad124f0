// Generates small programs in which one resource gets its inputs by a random mix of roundabout ways.
const fc = require("fast-check");

/** `key` is the input that the upgrade changes, inside the blocks `within`. `other` is what other code may set it to. */
const SUBJECTS = [
    { type: "compute.BackendService", key: "loadBalancingScheme", other: "INTERNAL_MANAGED" },
    { type: "compute.BackendService", key: "loadBalancingScheme", other: "EXTERNAL_MANAGED" },
    { type: "gkehub.Membership", key: "description", value: "old", other: "other" },
    { type: "bigtable.TableIamMember", key: "instance", value: "one", other: "two" },
    { type: "storage.Bucket", within: ["retentionPolicy"], key: "retentionPeriod", value: 60, other: 90 },
    {
        type: "sql.DatabaseInstance",
        within: ["settings", "ipConfiguration"],
        key: "requireSsl",
        value: false,
        other: true,
    },
    { type: "iap.Brand", key: "applicationTitle", value: "title", other: "other" },
];

// Each form takes the code `x` of a value, of an object or of the options. It adds statements with `before`, and
// returns the code that takes the place of `x`. `v` is a fresh name, `k` the quoted key, and `o` the other value.
const JAVASCRIPT = {
    spell: (name) => name,
    literal: JSON.stringify,
    object: (entries) => `{ ${entries.map(([key, value]) => `${key}: ${value}`).join(", ")} }`,
    call: (type, name, inputs, options) => `new gcp.${type}("${name}", ${inputs}${options ? `, ${options}` : ""});`,
    program: (lines, shadows) =>
        `const gcp = require("@pulumi/gcp");\nconst pulumi = require("@pulumi/pulumi");\nlet count = 0;\n` +
        `function main(${shadows ? "String" : ""}) {\n${lines.join("\n")}\n}\nmain(0);\nconsole.log(count);\n`,
    values: [
        ({ x, v, before }) => before(`const ${v} = ${x};`) ?? v,
        ({ x }) => `(count++, ${x})`,
        ({ x }) => `(count = ${x})`,
        ({ x }) => `count++ < 9 ? ${x} : ${x}`,
        ({ x, v, before }) => before(`const ${v} = () => { count++; return ${x}; };`) ?? `${v}()`,
        ({ x, v, before }) => before(`const ${v} = { get it() { count++; return ${x}; } };`) ?? `${v}.it`,
        ({ x }) => `pulumi.output(${x})`,
    ],
    objects: [
        ({ x, v, before }) => before(`const ${v} = ${x};`) ?? v,
        ({ x, v, before }) => before(`const ${v} = ${x}; if (count < 9) ${v}.project = "p";`) ?? v,
        ({ x, v, k, o, before }) => before(`const ${v} = ${x}; ${v}[${k}] ??= ${o};`) ?? v,
        ({ x, v, k, o, before }) => before(`const ${v} = ${x}; if (!(${k} in ${v})) ${v}[${k}] = ${o};`) ?? v,
        ({ x, v, k, before }) => before(`const ${v} = ${x}; console.log(${v}[${k}]);`) ?? v,
        ({ x, v, before }) => before(`const ${v} = ${x}; new gcp.pubsub.Topic("${v}", ${v});`) ?? v,
        ({ x, v, before, after }) =>
            before(`let ${v};`) ?? after(`new gcp.pubsub.Topic("${v}", ${v});`) ?? `(${v} = ${x})`,
        ({ x, v, before }) => before(`const ${v} = { web: ${x} };`) ?? `${v}.web`,
        ({ x, v, before }) => before(`function ${v}() { return ${x}; }`) ?? `${v}()`,
        ({ x, v, k, o, before }) => before(`const ${v} = (given) => ({ ${k}: ${o}, ...given });`) ?? `${v}(${x})`,
        ({ x, k, o }) => `Object.assign({ ${k}: ${o} }, ${x})`,
        ({ x, k, o }) => `{ ${k}: ${o}, ...${x} }`,
        ({ x, v, before }) => before(`const ${v} = { project: "p" };`) ?? `{ ...${v}, ...${x} }`,
        ({ x, v, k, o, before }) =>
            before(`const ${v} = {}; const ${v}s = { ${v} }; ${v}s.${v}[${k}] = ${o};`) ?? `{ ...${x}, ...${v} }`,
        ({ x, v, k, o, before }) =>
            before(`const ${v} = {}; for (const each of [${v}]) each[${k}] = ${o};`) ?? `{ ...${v}, ...${x} }`,
        ({ x, v, k, o, before }) =>
            before(`class ${v} { more() { return {}; } all() { return { ...${x}, ...this.more() }; } }`) ??
            before(`class ${v}Prod extends ${v} { more() { return { ${k}: ${o} }; } }`) ??
            `new ${v}Prod().all()`,
    ],
    transform: ({ k, o, within }) =>
        `(args) => { const at = args.props${within.map((key) => `?.${key}`).join("")}; ` +
        `if (at && args.type.startsWith("gcp:")) { console.log(at[${k}]); at[${k}] ??= ${o}; } return args; }`,
    options: [
        () => "{ protect: true }",
        ({ path }) => `{ ignoreChanges: ["${path}"] }`,
        ({ path, v, before }) => before(`const ${v} = { ignoreChanges: ["${path}"] };`) ?? v,
        ({ v, before }) => before(`const ${v} = { protect: true };`) ?? `{ ...${v} }`,
        ({ transform }) => `{ transformations: [${transform}] }`,
        ({ transform }) =>
            `{ parent: new pulumi.ComponentResource("a:b:C", "c", {}, { transformations: [${transform}] }) }`,
        ({ transform, before }) => before(`pulumi.runtime.registerStackTransformation(${transform});`),
    ],
};

const PYTHON = {
    spell: (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    literal: (value) => (typeof value === "boolean" ? (value ? "True" : "False") : JSON.stringify(value)),
    object: (entries) => `{${entries.map(([key, value]) => `"${key}": ${value}`).join(", ")}}`,
    call: (type, name, inputs, options) => `gcp.${type}("${name}", **${inputs}${options ? `, opts=${options}` : ""})`,
    program: (lines, shadows) =>
        "import pulumi\nimport pulumi_gcp as gcp\ncalls = []\n" +
        `def main(${shadows ? "str" : "_"}):\n${lines.join("\n").replace(/^/gm, "    ")}\nmain(0)\nprint(calls)\n`,
    values: [
        ({ x, v, before }) => before(`${v} = ${x}`) ?? v,
        ({ x, v, after }) => after(`print(${v})`) ?? `(${v} := ${x})`,
        ({ x }) => `(${x} if calls.append(1) else ${x})`,
        ({ x, v, before }) => before(`def ${v}():\n    calls.append(1)\n    return ${x}`) ?? `${v}()`,
        ({ x }) => `pulumi.Output.from_input(${x})`,
    ],
    objects: [
        ({ x, v, before }) => before(`${v} = ${x}`) ?? v,
        ({ x, v, before }) => before(`${v} = ${x}\nif not calls:\n    ${v}["project"] = "p"`) ?? v,
        ({ x, v, k, o, before }) => before(`${v} = ${x}\n${v}.setdefault(${k}, ${o})`) ?? v,
        ({ x, v, k, o, before }) => before(`${v} = ${x}\nif ${k} not in ${v}:\n    ${v}[${k}] = ${o}`) ?? v,
        ({ x, v, before }) => before(`${v} = ${x}\ngcp.pubsub.Topic("${v}", **${v})`) ?? v,
        ({ x, v, before }) => before(`${v} = ${v}_too = ${x}\ngcp.pubsub.Topic("${v}", **${v}_too)`) ?? v,
        ({ x, v, before }) => before(`${v} = {"web": ${x}}`) ?? `${v}["web"]`,
        ({ x, v, before }) => before(`def ${v}():\n    return ${x}`) ?? `${v}()`,
        ({ x, v, k, o, before }) =>
            before(
                `def ${v}_keep(f):\n    return lambda: {${k}: ${o}, **f()}\n@${v}_keep\ndef ${v}():\n    return ${x}`,
            ) ?? `${v}()`,
        ({ x, k, o }) => `{${k}: ${o}, **${x}}`,
        ({ x, k, o }) => `({${k}: ${o}} | ${x})`,
        ({ x }) => `dict(${x}, region="r")`,
        ({ x, v, k, o, before }) =>
            before(`${v} = {}\nfor each in [${v}]:\n    each[${k}] = ${o}`) ?? `{**${x}, **${v}}`,
        ({ x, v, k, o, before }) =>
            before(`${v} = {}\n${v}s = {"a": ${v}}\n${v}s["a"][${k}] = ${o}`) ?? `{**${v}, **${x}}`,
    ],
    transform: ({ k, o, within, v, before }) =>
        before(
            `def ${v}_transform(args):\n    if args.type_.startswith("gcp:"):\n` +
                `        print(args.props${within.map((key) => `["${key}"]`).join("")}.setdefault(${k}, ${o}))\n` +
                "    return pulumi.ResourceTransformationResult(args.props, args.opts)",
        ) ?? `${v}_transform`,
    options: [
        () => "pulumi.ResourceOptions(protect=True)",
        ({ path }) => `pulumi.ResourceOptions(ignore_changes=["${path}"])`,
        ({ path, v, before }) => before(`${v} = pulumi.ResourceOptions(ignore_changes=["${path}"])`) ?? v,
        ({ transform }) => `pulumi.ResourceOptions(transformations=[${transform}])`,
        ({ transform }) =>
            `pulumi.ResourceOptions(parent=pulumi.ComponentResource("a:b:C", "c", None, pulumi.ResourceOptions(transformations=[${transform}])))`,
        ({ transform, before }) => before(`pulumi.runtime.register_stack_transformation(${transform})`),
    ],
};

function programOf(language, { subject, valueForms, objectForms, optionForm, shadows }) {
    const { spell, literal, object } = language;
    const [first, last] = [[], []];
    const within = (subject.within ?? []).map(spell);
    let names = 0;
    const tools = (x) => ({
        x,
        v: `v${names++}`,
        k: `"${spell(subject.key)}"`,
        o: literal(subject.other),
        within,
        path: [...within, spell(subject.key)].join("."),
        before: (line) => void first.push(line),
        after: (line) => void last.push(line),
        get transform() {
            return language.transform(this);
        },
    });
    const through = (forms, start) => forms.reduce((x, form) => form(tools(x)), start);
    const entries =
        subject.value === undefined ? [] : [[spell(subject.key), through(valueForms, literal(subject.value))]];
    const block = through(objectForms, object(entries));
    const inputs = within.reduceRight((inner, key) => object([[key, inner]]), block);
    const call = language.call(subject.type, "it", inputs, optionForm?.(tools()));
    return language.program([...first, call, ...last], shadows);
}

function generate(language, count, seed) {
    const some = (forms, maxLength) => fc.array(fc.constantFrom(...forms), { maxLength });
    const recipe = fc.record({
        subject: fc.constantFrom(...SUBJECTS),
        valueForms: some(language.values, 1),
        objectForms: some(language.objects, 2),
        optionForm: fc.option(fc.constantFrom(...language.options), { freq: 2 }),
        shadows: fc.boolean(),
    });
    return fc.sample(recipe, { numRuns: count, seed, unbiased: true }).map((each) => programOf(language, each));
}

module.exports = { JAVASCRIPT, PYTHON, generate };
