// The programs that `check` is measured on: the same resources in each language.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { snakeCase } from "../src/model/program-facts";

type Inputs = { [key: string]: string | number | boolean | Inputs | (string | Inputs)[] };
type Written = Inputs[string];

export const FROM = "7.38.0";
const RESOURCES: [module: string, type: string, inputs: Inputs][] = [
    ["compute", "Network", { autoCreateSubnetworks: false, routingMode: "REGIONAL", description: "The main network" }],
    [
        "compute",
        "Subnetwork",
        { network: "main", ipCidrRange: "10.0.0.0/20", region: "us-central1", privateIpGoogleAccess: true },
    ],
    [
        "compute",
        "Firewall",
        { network: "main", allows: [{ protocol: "tcp", ports: ["80", "443"] }], sourceRanges: ["0.0.0.0/0"] },
    ],
    [
        "compute",
        "BackendService",
        { protocol: "HTTP", timeoutSec: 30, backends: [{ group: "web", balancingMode: "UTILIZATION" }] },
    ],
    [
        "storage",
        "Bucket",
        { location: "US", versioning: { enabled: true }, retentionPolicy: { retentionPeriod: 3600 } },
    ],
    ["serviceaccount", "Account", { accountId: "runner", displayName: "Runs the service" }],
    ["projects", "IAMMember", { project: "example", role: "roles/run.invoker", member: "allUsers" }],
    ["pubsub", "Subscription", { topic: "events", ackDeadlineSeconds: 20, retryPolicy: { minimumBackoff: "10s" } }],
    [
        "sql",
        "DatabaseInstance",
        { databaseVersion: "POSTGRES_15", settings: { tier: "db-f1-micro", backupConfiguration: { enabled: true } } },
    ],
    [
        "cloudrunv2",
        "Service",
        {
            location: "us-central1",
            template: { containers: [{ image: "app", envs: [{ name: "MODE", value: "live" }] }] },
        },
    ],
];
const COPIES = 2;
export const RESOURCES_EACH = RESOURCES.length * COPIES;

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const indented = (lines: string[]): string => `\n${lines.map((line) => line.replace(/^/gm, "    ")).join(",\n")},\n`;

/** How a language writes each part of a value. */
interface Style {
    key(name: string): string;
    scalar(value: string | number | boolean): string;
    list(items: string, type: string): string;
    object(entries: string, type: string): string;
}

function write(value: Written, type: string, style: Style): string {
    if (typeof value !== "object") return style.scalar(value);
    if (Array.isArray(value))
        return style.list(
            indented(value.map((item) => write(item, type.replace(/s$/, ""), style))),
            type.replace(/s$/, ""),
        );
    const entries = Object.entries(value).map(
        ([key, inner]) => `${style.key(key)}: ${write(inner, type + capitalized(key), style)}`,
    );
    return style.object(indented(entries), type);
}

const SCRIPT: Style = {
    key: String,
    scalar: (value) => JSON.stringify(value),
    list: (items) => `[${items}]`,
    object: (entries) => `{${entries}}`,
};
const PYTHON: Style = {
    ...SCRIPT,
    key: (name) => `"${snakeCase(name)}"`,
    scalar: (value) => (typeof value === "boolean" ? capitalized(String(value)) : JSON.stringify(value)),
};
const GO: Style = {
    key: capitalized,
    scalar: (value) =>
        `pulumi.${typeof value === "string" ? "String" : typeof value === "number" ? "Int" : "Bool"}(${JSON.stringify(value)})`,
    list: (items, type) => `${items.includes("&") ? `${type}Array` : "pulumi.StringArray"}{${items}}`,
    object: (entries, type) => `&${type}Args{${entries}}`,
};

function yamlOf(value: Written): string {
    if (typeof value !== "object") return ` ${JSON.stringify(value)}`;
    const lines = Array.isArray(value)
        ? value.map((item) => `-${yamlOf(item)}`)
        : Object.entries(value).map(([key, inner]) => `${key}:${yamlOf(inner)}`);
    return `\n${lines.join("\n").replace(/^/gm, "  ")}`;
}

type Runtime = "nodejs" | "python" | "go" | "yaml";

/** The same resources in any language. `index` makes their names differ. */
export function resourcesIn(runtime: Runtime, index: number): { imports: string; body: string } {
    const all = Array.from({ length: COPIES }, () => RESOURCES).flat();
    const each = (line: (name: string, module: string, type: string, inputs: Inputs) => string): string =>
        all.map((resource, position) => line(`r${index}n${position}`, ...resource)).join("\n");
    if (runtime === "nodejs") {
        const body = each(
            (name, module, type, inputs) =>
                `const ${name} = new gcp.${module}.${type}("${name}", ${write(inputs, "", SCRIPT)});\nexport const ${name}Id = ${name}.id;`,
        );
        return { imports: 'import * as gcp from "@pulumi/gcp";', body };
    }
    if (runtime === "python") {
        const keywords = (inputs: Inputs): string =>
            indented(Object.entries(inputs).map(([key, value]) => `${snakeCase(key)}=${write(value, "", PYTHON)}`));
        const body = each(
            (name, module, type, inputs) =>
                `${name} = gcp.${module}.${type}("${name}",${keywords(inputs)})\npulumi.export("${name}", ${name}.id)`,
        );
        return { imports: "import pulumi\nimport pulumi_gcp as gcp", body };
    }
    if (runtime === "go") {
        const packages = [
            ...new Set(RESOURCES.map(([module]) => `"github.com/pulumi/pulumi-gcp/sdk/v7/go/gcp/${module}"`)),
            '"github.com/pulumi/pulumi/sdk/v3/go/pulumi"',
        ];
        const body = each(
            (name, module, type, inputs) =>
                `${name}, err := ${module}.New${type}(ctx, "${name}", ${write(inputs, `${module}.${type}`, GO)})\nif err != nil {\nreturn err\n}\nctx.Export("${name}", ${name}.ID())`,
        );
        return { imports: `import (\n${packages.join("\n")}\n)`, body };
    }
    const body = each(
        (name, module, type, properties) =>
            `${name}:${yamlOf({ type: `gcp:${module}:${type}`, properties, options: { version: FROM } })}`,
    );
    return { imports: "", body: `resources:\n${body.replace(/^/gm, "  ")}` };
}

function filesOf(index: number): Record<string, string> {
    const runtime = (["nodejs", "python", "go"] as const)[index % 4] ?? "yaml";
    const { imports, body } = resourcesIn(runtime, index);
    const project = `name: app${index}\nruntime: ${runtime}\n`;
    const files: Record<Runtime, Record<string, string>> = {
        nodejs: {
            "package.json": JSON.stringify({ dependencies: { "@pulumi/gcp": FROM } }),
            "index.ts": `${imports}\n${body}\n`,
        },
        python: { "requirements.txt": `pulumi-gcp==${FROM}\n`, "__main__.py": `${imports}\n${body}\n` },
        go: {
            "go.mod": `module app\nrequire github.com/pulumi/pulumi-gcp/sdk/v7 v${FROM}\n`,
            "main.go": `package main\n${imports}\nfunc main() {\npulumi.Run(func(ctx *pulumi.Context) error {\n${body}\nreturn nil\n})\n}\n`,
        },
        yaml: { "Pulumi.yaml": `${project}${body}\n` },
    };
    return { "Pulumi.yaml": project, ...files[runtime] };
}

/** A quarter each in TypeScript, Python, Go and YAML. */
export function writePrograms(dir: string, amount: number): void {
    for (let index = 0; index < amount; index++) {
        mkdirSync(path.join(dir, `app${index}`), { recursive: true });
        for (const [name, text] of Object.entries(filesOf(index)))
            writeFileSync(path.join(dir, `app${index}`, name), text);
    }
}
