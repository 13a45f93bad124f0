// Builds small wheels in each style of Python that pulumi-gcp has been generated in.
const { createHash } = require("node:crypto");
const { writeFileSync } = require("node:fs");
const path = require("node:path");
const JSZip = require("jszip");
const { isBefore, normalizeVersion } = require("../../dist/src/model/versions");
const { scratchDir } = require("./scratch");

const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`).replace(/^_/, "");
const capitalized = (name) => name[0].toUpperCase() + name.slice(1);

function styleOf(version) {
    const from = (release) => !isBefore(normalizeVersion(version), release);
    return {
        decoratorDeprecation: from("7.29.0"),
        twins: from("7.30.0"),
        guardedTwins: !from("9.13.0"),
        prefix: from("8.40.0") ? "_builtins." : from("8.25.1") ? "builtins." : "",
        typeAttribute: from("8.29.0") && !from("8.30.0"),
        typeDecorator: from("8.30.0"),
        innerOptional: from("9.24.0"),
    };
}

/**
 * A field is `{ type, fields, list, map, required, computed, outputOnly, secret, deprecated, doc }`, where `type` is
 * Python's name, `str` by default.
 */
function annotation(field, className, side, style, top) {
    const input = (type) => (side === "in" ? `pulumi.Input[${type}]` : type);
    let type = field.type === "Any" ? "Any" : `${style.prefix}${field.type ?? "str"}`;
    if (field.fields) type = side === "in" ? `'${className}Args'` : `'outputs.${className}'`;
    if (field.list) type = `Sequence[${input(type)}]`;
    if (field.map) type = `Mapping[str, ${type === "Any" ? type : input(type)}]`;
    if (side === "in") {
        if (field.required) return input(type);
        return style.innerOptional ? input(`Optional[${type}]`) : `Optional[${input(type)}]`;
    }
    if (!field.required && !(top && (field.computed || field.outputOnly))) type = `Optional[${type}]`;
    return top ? `pulumi.Output[${type}]` : type;
}

function getters(fields, owner, side, style, top) {
    const shown = Object.entries(fields).filter(([, field]) => side === "out" || !field.outputOnly);
    const text = shown.map(([name, field]) => {
        const python = name === "from" ? "from_" : snake(name);
        const { deprecated, doc } = field;
        const lines = [
            `    @${style.prefix === "_builtins." ? style.prefix : ""}property`,
            `    @pulumi.getter${python === name ? "" : `(name="${name}")`}`,
            deprecated && style.decoratorDeprecation && `    @_utilities.deprecated("""${deprecated}""")`,
            `    def ${python}(self) -> ${annotation(field, owner + capitalized(name), side, style, top)}:`,
            doc && `        """\n        ${doc}\n        """`,
            deprecated &&
                !style.decoratorDeprecation &&
                `        warnings.warn("""${deprecated}""", DeprecationWarning)`,
            `        return pulumi.get(self, "${python}")\n`,
            side === "in" &&
                `    @${python}.setter\n    def ${python}(self, value):\n        pulumi.set(self, "${python}", value)\n`,
        ];
        return lines.filter(Boolean).join("\n");
    });
    return text.join("\n") || "    pass\n";
}

function nestedTypes(fields, owner, side, style) {
    return Object.entries(fields).flatMap(([name, field]) => {
        if (!field.fields) return [];
        const className = owner + capitalized(name);
        const twin = `class ${className}ArgsDict(TypedDict):\n    twin_only: NotRequired[str]\n`;
        const guarded = style.guardedTwins ? `if not MYPY:\n${twin.replace(/^(?=.)/gm, "    ")}` : twin;
        const head =
            side === "in"
                ? `${style.twins ? guarded : ""}\n@pulumi.input_type\nclass ${className}Args:`
                : `@pulumi.output_type\nclass ${className}(dict):`;
        return [
            `${head}\n${getters(field.fields, className, side, style)}`,
            ...nestedTypes(field.fields, className, side, style),
        ];
    });
}

function resourceFile(name, token, { fields = {}, aliases, deprecated, doc = "## Import" }, style) {
    const secrets = Object.keys(fields).filter((key) => fields[key].secret);
    const options = [
        aliases && `aliases=[${aliases.map((alias) => `pulumi.Alias(type_="${alias}")`).join(", ")}]`,
        secrets.length > 0 && `additional_secret_outputs=${JSON.stringify(secrets)}`,
    ];
    const lines = [
        `@pulumi.input_type\nclass ${name}InitArgs:\n${getters(fields, name, "in", style)}`,
        style.typeDecorator && `@pulumi.type_token("${token}")`,
        `class ${name}(pulumi.${token === "gcp" ? "Provider" : "Custom"}Resource):`,
        style.typeAttribute && `\n    pulumi_type = "${token}"\n`,
        deprecated && `    warnings.warn("""${deprecated}""", DeprecationWarning)\n`,
        `    @overload\n    def __init__(__self__, resource_name: str,\n                 __props__=None):`,
        `        """\n        ${doc}\n        """\n        ...`,
        "    def __init__(__self__, resource_name: str, *args, **kwargs):",
        `        resource_args, opts = _utilities.get_resource_args_opts(${name}InitArgs, *args, **kwargs)`,
        ...options.map((option) => option && `        opts = pulumi.ResourceOptions(${option})`),
        `        super(${name}, __self__).__init__(\n            '${token}',\n            resource_name)\n`,
        getters(fields, name, "out", style, true),
    ];
    return lines.filter(Boolean).join("\n");
}

function argumentAnnotation(field, className, style, lifted) {
    const choices = style.twins
        ? `Union['${className}Args', '${className}ArgsDict']`
        : `pulumi.InputType['${className}Args']`;
    let type = field.fields ? choices : `${style.prefix}${field.type ?? "str"}`;
    if (field.list) type = `Sequence[${type}]`;
    if (!lifted) return `Optional[${type}]`;
    if (!field.required) type = `Optional[${type}]`;
    return style.innerOptional ? `pulumi.Input[Optional[${type}]]` : `Optional[pulumi.Input[${type}]]`;
}

/** Every field is a result, and an argument too unless it is `outputOnly`. */
function functionFile(name, token, { fields = {}, deprecated }, style) {
    const owner = capitalized(name);
    const args = Object.entries(fields).filter(([, field]) => !field.outputOnly);
    const definition = (lifted) => {
        const parameters = args.map(
            ([key, field]) =>
                `${snake(key)}: ${argumentAnnotation(field, owner + capitalized(key), style, lifted)} = None`,
        );
        const all = [...parameters, "opts: Optional[pulumi.InvokeOptions] = None"].join(",\n        ");
        return `def ${snake(name)}${lifted ? "_output" : ""}(${all}) -> ${owner}Result:\n    """\n    Docs.\n    """`;
    };
    const lines = [
        deprecated && `warnings.warn("""${deprecated}""", DeprecationWarning)`,
        `@pulumi.output_type\nclass ${owner}Result:\n${getters(fields, owner, "out", style)}`,
        `class Awaitable${owner}Result(${owner}Result):\n    pass\n`,
        definition(false),
        ...args.map(([key]) => `    __args__['${key}'] = ${snake(key)}`),
        `    __ret__ = pulumi.runtime.invoke('${token}', __args__, opts=opts, typ=${owner}Result).value`,
        `${definition(true)}\n    ...\n`,
    ];
    return lines.filter(Boolean).join("\n");
}

/** The source files of a release. `resources` maps `module.Name`, `module.getName` or `Provider` to its description. */
function sourcesOf(version, resources) {
    const style = styleOf(version);
    const files = {};
    const registered = [];
    for (const [fullName, resource] of Object.entries({ Provider: {}, ...resources })) {
        const [name, module] = fullName.split(".").reverse();
        const isFunction = name.startsWith("get");
        const dir = module ? `pulumi_gcp/${module.toLowerCase()}` : "pulumi_gcp";
        const token = module ? `gcp:${module}/${name[0].toLowerCase()}${name.slice(1)}:${name}` : "gcp";
        files[`${dir}/${snake(name)}.py`] = (isFunction ? functionFile : resourceFile)(name, token, resource, style);
        for (const [file, side] of [
            [`${dir}/_inputs.py`, "in"],
            [`${dir}/outputs.py`, "out"],
        ]) {
            files[file] = [
                files[file] ?? "",
                ...nestedTypes(resource.fields ?? {}, capitalized(name), side, style),
            ].join("\n");
        }
        if (module && !isFunction) registered.push(`   "${token}": "${name}"`);
    }
    files["pulumi_gcp/__init__.py"] = `register(resource_modules="""\n${registered.join(",\n")}\n""")\n`;
    files[`pulumi_gcp-${version}.dist-info/METADATA`] = `Name: pulumi_gcp\nVersion: ${version}\n`;
    return files;
}

/** `edit` changes the files before RECORD lists them, and `tamper` after. */
async function buildWheel(version, resources, { edit, tamper } = {}) {
    const files = sourcesOf(version, resources);
    edit?.(files);
    const hashOf = (content) => createHash("sha256").update(content).digest("base64url");
    const record = Object.entries(files).map(([name, content]) => `${name},sha256=${hashOf(content)},1`);
    files[`pulumi_gcp-${version}.dist-info/RECORD`] = record.join("\n");
    tamper?.(files);
    const zip = new JSZip();
    for (const [name, content] of Object.entries(files))
        zip.file(name, content, { date: new Date(0), createFolders: false });
    const file = path.join(scratchDir(), `pulumi_gcp-${version}-py3-none-any.whl`);
    writeFileSync(file, await zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" }));
    return file;
}

module.exports = { buildWheel, sourcesOf };
