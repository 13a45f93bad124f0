// A large repository for `check`: in each language one program of many files, which pass their arguments to each other.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { FROM, resourcesIn } from "./check-programs";

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const lines = (length: number, line: (index: number) => string): string => range(length).map(line).join("\n");
/** Application code that has nothing to do with gcp, as most of a monorepo does not. */
const PLAIN_FUNCTIONS = 30;

function goFiles(parts: number): Record<string, string> {
    const { imports, body } = resourcesIn("go", 0);
    const plain = lines(
        PLAIN_FUNCTIONS,
        (n) =>
            `func sum${n}(items []int) int {\ntotal := 0\nfor _, item := range items {\ntotal += item * ${n}\n}\nreturn total\n}`,
    );
    const part = (n: number): [string, string][] => [
        [
            `go/part${n}/resources.go`,
            `package part${n}\n${imports}\nfunc Add(ctx *pulumi.Context, args *compute.BackendServiceArgs) error {\n${body}\n_, err = compute.NewBackendService(ctx, "given", args)\nreturn err\n}\n`,
        ],
        [`go/service${n}/service.go`, `package service${n}\n${plain}\n`],
    ];
    const main = `package main\n${imports}\n${lines(parts, (n) => `import "app/part${n}"`)}\nfunc run(ctx *pulumi.Context) {\n${lines(parts, (n) => `part${n}.Add(ctx, &compute.BackendServiceArgs{Name: pulumi.String("b${n}")})`)}\n}\n`;
    return {
        "go/Pulumi.yaml": "name: go\nruntime: go\n",
        "go/go.mod": `module app\nrequire github.com/pulumi/pulumi-gcp/sdk/v7 v${FROM}\n`,
        "go/main.go": main,
        ...Object.fromEntries(range(parts).flatMap(part)),
    };
}

function scriptFiles(parts: number): Record<string, string> {
    const { imports, body } = resourcesIn("nodejs", 0);
    const plain = lines(
        PLAIN_FUNCTIONS,
        (n) =>
            `export function sum${n}(items: number[]): number {\nreturn items.reduce((total, item) => total + item * ${n}, 0);\n}`,
    );
    const part = (n: number): [string, string][] => [
        [
            `node/parts/part${n}.ts`,
            `${imports}\n${body}\nexport class Part${n} {\nconstructor(args: gcp.compute.BackendServiceArgs) {\nnew gcp.compute.BackendService("given", { ...args });\n}\n}\n`,
        ],
        [`node/services/service${n}.ts`, plain],
    ];
    return {
        "node/Pulumi.yaml": "name: node\nruntime: nodejs\n",
        "node/package.json": JSON.stringify({ dependencies: { "@pulumi/gcp": FROM } }),
        "node/parts/index.ts": lines(parts, (n) => `export * from "./part${n}";`),
        "node/index.ts": `import * as parts from "./parts";\n${lines(parts, (n) => `new parts.Part${n}({ name: "b${n}" });`)}`,
        ...Object.fromEntries(range(parts).flatMap(part)),
    };
}

function pythonFiles(parts: number): Record<string, string> {
    const { imports, body } = resourcesIn("python", 0);
    const plain = lines(PLAIN_FUNCTIONS, (n) => `def sum${n}(items):\n    return sum(item * ${n} for item in items)`);
    const part = (n: number): [string, string][] => [
        [
            `python/part${n}.py`,
            `${imports}\nfrom part${(n + 1) % parts} import *\n${body}\ndef add${n}(**args):\n    gcp.compute.BackendService("given", **args)\n`,
        ],
        [`python/services/service${n}.py`, plain],
    ];
    return {
        "python/Pulumi.yaml": "name: python\nruntime: python\n",
        "python/requirements.txt": `pulumi-gcp==${FROM}\n`,
        "python/__main__.py": `from part0 import *\n${lines(parts, (n) => `add${n}(name="b${n}")`)}\n`,
        ...Object.fromEntries(range(parts).flatMap(part)),
    };
}

/** Each of the `parts` is a file with resources and a file without, in each of three languages. */
export function writeMonorepo(dir: string, parts: number): void {
    for (const [name, text] of Object.entries({ ...goFiles(parts), ...scriptFiles(parts), ...pythonFiles(parts) })) {
        mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
        writeFileSync(path.join(dir, name), text);
    }
}
