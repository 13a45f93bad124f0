// Reads the function that a generated Python file defines.
import { InputError } from "../../../model/errors";
import type { SdkState } from "../../../model/facts";
import { functionNameOf } from "../../../model/program-facts";
import { type FieldSet, type SdkField, walkFields } from "../declarations";
import { parseAnnotation } from "./annotation";
import type { PythonModule } from "./python";
import type { NestedTypes } from "./resources";

export interface PythonFunction {
    name: string;
    token: string;
    pythonName: string;
    deprecation: string | undefined;
    /** Its arguments. */
    inputs: FieldSet;
    /** Its results, of which a function that returns a single value has none. */
    outputs: FieldSet;
}

const INVOKE = /pulumi\.runtime\.invoke(?:_single)?\('([^'\n]+)', __args__, opts=opts(?:, typ=(\w+))?\)/;
const DEFINITION = /\ndef (\w+)\(([^§]*?)\) -> .+:\n/g;
/** An object argument is typed as a union of its class, its `TypedDict` and its output class. */
const OBJECT_CHOICE = /(?:Union|pulumi\.InputType)\[('\w+')(?:, '[\w.]+')*\]/;
/** Every argument is typed `Optional`. In the `_output` form, one that is really optional has it twice. */
const TWICE_OPTIONAL = /^(?:pulumi\.Input\[)?Optional\[(?:pulumi\.Input\[)?Optional\[/;

/** Undefined for a file that defines no function. */
export function readFunction(module: PythonModule, nested: NestedTypes): PythonFunction | undefined {
    const [plain, lifted] = module.code.matchAll(DEFINITION);
    if (!plain && !module.code.includes("pulumi.runtime.invoke")) return undefined;
    const [, token, resultClass] = INVOKE.exec(module.code) ?? [];
    const [, pythonName, parameters = ""] = plain ?? [];
    if (!token || !pythonName) throw new InputError("unknown syntax: a function with no token or no definition");

    const wireNames = new Map(
        [...module.code.matchAll(/\n {4}__args__\['(\w+)'\] = (\w+)/g)].map(([, wire, python]) => [python, wire]),
    );
    const liftedAnnotations = annotationsOf(lifted?.[2] ?? "");
    const fields = [...annotationsOf(parameters)].map(([parameter, annotation]): SdkField => {
        const [name, twin] = [wireNames.get(parameter), liftedAnnotations.get(parameter)];
        if (!name || !twin) throw new InputError(`unknown syntax in ${pythonName}: the argument ${parameter}`);
        const { type, reference } = parseAnnotation(annotation.replace(OBJECT_CHOICE, "$1"));
        return { name, pythonName: parameter, type, reference, optional: TWICE_OPTIONAL.test(twin) };
    });
    const result = module.classes.find((declared) => declared.name === resultClass);
    if (resultClass && !result) throw new InputError(`${pythonName} returns ${resultClass}, which is not defined`);
    const name = functionNameOf(token);
    if (!name) throw new InputError(`${token} is not a pulumi-gcp token`);
    return {
        name,
        token,
        pythonName,
        deprecation: module.stringAfter("\nwarnings.warn(", module.code),
        inputs: { fields, nested: nested.inputs },
        outputs: { fields: result?.fields() ?? [], nested: nested.outputs },
    };
}

/** Arguments are stored as inputs, and results as outputs. */
export function functionPaths({ token, deprecation, inputs, outputs }: PythonFunction): Map<string, SdkState> {
    const successor = /in favor of gcp\.(\w+\.\w+)/.exec(deprecation ?? "")?.[1];
    const paths = new Map<string, SdkState>([["", successor ? { token, successor } : { token }]]);
    walkFields(token, inputs, (path, { type, optional }) => {
        paths.set(path, optional ? { input: type } : { input: type, required: true });
    });
    walkFields(token, outputs, (path, { type }) => paths.set(path, { ...paths.get(path), output: type }));
    return paths;
}

function annotationsOf(parameters: string): Map<string, string> {
    const annotations = new Map<string, string>();
    for (const parameter of parameters === "" ? [] : parameters.split(/,\n +/)) {
        const [, name, annotation] = /^(\w+): (.+) = None$/.exec(parameter) ?? [];
        if (!name || !annotation) throw new InputError(`unknown syntax: the parameter ${parameter.slice(0, 200)}`);
        if (name !== "opts") annotations.set(name, annotation);
    }
    return annotations;
}
