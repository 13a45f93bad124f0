import { builtInName, isPulumiWrapper } from "../../syntax/libraries";
import { argumentOf } from "../../syntax/results";
import type { Call } from "../../syntax/syntax";
import { readTree } from "../../syntax/tree";
import { ABSENT, SET_BUT_UNKNOWN, type Value } from "../../syntax/values";
import type { Evaluate, Language, Role, SdkArguments } from "../language";
import { IMPORTS } from "./imports";
import { NAMING } from "./naming";
import { go } from "./packages";
import { READERS } from "./readers";
import { GO_WRITER } from "./writer";

const CONVERTING = /^(Elem|To\w+Output)$/;

export const GO: Language = {
    runtime: "go",
    ecosystem: go,
    writer: GO_WRITER,
    grammarOf: () => "go",
    read: (build) => readTree(build, "go", READERS),
    imports: IMPORTS,
    builtIns: {
        readOnly: /^((fmt|log|strings|errors)\b|encoding\/json\.Marshal|(len|append)$)/,
        // The standard library's paths start with no host name.
        registersNoTransform: /^(?![\w-]+\.[\w.-]+\/)|\.New\w*$/,
        passesContext: /[(,]\s*[\w.]*(ctx|context|\bc)\s*[,)]/i,
        applying: /^ApplyT$/,
        converting: CONVERTING,
        resultOf,
    },
    naming: NAMING,
    argumentsOf,
};

function resultOf(call: Call, callee: Value, evaluate: Evaluate): Value | undefined {
    const name = call.callee.kind === "member" ? call.callee.name : "";
    if (isPulumiWrapper(callee) && !name.endsWith("FromPtr")) {
        // Go has no undefined: `pulumi.String(x)` is set whatever x holds.
        const argument = argumentOf(call, 0, evaluate);
        if (argument.kind === "scalar" && call.args[0]?.kind === "literal")
            return { kind: "scalar", value: argument.value, wrapped: true };
        return argument.kind === "absent" ? SET_BUT_UNKNOWN : { ...argument, optional: false, wrapped: true };
    }
    // A nested output is a method.
    if (callee.kind === "output" && call.args.length === 0 && !CONVERTING.test(name)) return callee;
    if (name === "ID") return { kind: "output", origin: [], keys: [name] };
    const givesAValue = builtInName(callee) === "len" || (callee.kind === "unknown" && CONVERTING.test(name));
    return givesAValue ? SET_BUT_UNKNOWN : undefined;
}

/** Where the inputs are. The context comes first. */
const POSITIONS: Record<Role, number> = { function: 1, resource: 2, get: 3 };

function argumentsOf(call: Call, role: Role, evaluate: Evaluate): SdkArguments {
    const at = (position: number): Value => argumentOf(call, position, evaluate);
    return { name: role === "function" ? ABSENT : at(1), inputs: at(POSITIONS[role]) };
}
