// Reads the resources that a generated Python file defines.
import { InputError } from "../../../model/errors";
import { PROVIDER_TOKEN } from "../../../model/names";
import { describesImport, type FieldSet, type ResourceDeclaration, type SdkField } from "../declarations";
import type { PythonClass, PythonModule } from "./python";

export type NestedTypes = Record<"inputs" | "outputs", FieldSet["nested"]>;

export function readResources(module: PythonModule, { inputs, outputs }: NestedTypes): ResourceDeclaration[] {
    return module.classes
        .filter(({ base }) => /^pulumi\.\w+Resource$/.test(base))
        .map((declared) => ({
            ...describeResource(module, declared),
            inputs: { fields: argumentsOf(module, declared), nested: inputs },
            outputs: { fields: declared.fields(), nested: outputs },
        }));
}

function describeResource(
    module: PythonModule,
    { name, code }: PythonClass,
): Omit<ResourceDeclaration, "inputs" | "outputs"> {
    const token = /, __self__\)\.__init__\(\n +'([^'\n]+)',/.exec(code)?.[1];
    if (!token) throw new InputError(`unknown syntax in class ${name}: no type token in its constructor`);
    return {
        token: token === "gcp" ? PROVIDER_TOKEN : token,
        aliases: listedOption(code, "aliases"),
        secrets: listedOption(code, "additional_secret_outputs"),
        deprecation: module.stringAfter("\n    warnings.warn(", code),
        importable: describesImport(module.stringAfter("__props__=None):\n        ", code) ?? ""),
    };
}

function listedOption(code: string, option: string): string[] {
    const list = new RegExp(`pulumi\\.ResourceOptions\\(${option}=(.*)`).exec(code)?.[1];
    if (list === undefined) return [];
    const items = [...list.matchAll(/"([^"]+)"/g)].map((match) => match[1] ?? "");
    if (items.length === 0) throw new InputError(`unknown syntax: ${option}=${list}`);
    return items;
}

function argumentsOf(module: PythonModule, resource: PythonClass): SdkField[] {
    const name = /get_resource_args_opts\((\w+),/.exec(resource.code)?.[1];
    const declared = module.classes.find((candidate) => candidate.name === name);
    if (!declared) throw new InputError(`unknown syntax in class ${resource.name}: no class of arguments`);
    return declared.fields();
}
