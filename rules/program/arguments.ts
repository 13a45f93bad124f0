// Changes to the provider's functions, and to the arguments that they take.
import type { Words } from "../../src/model/change";
import type { EditPlan } from "../../src/model/edit";
import { leafOf } from "../../src/model/paths";
import type { ProgramChange } from "../../src/model/program-change";
import { convertTo } from "../edits";
import { typeName } from "../phrases";
import { FAILS_TO_RUN, isRenamed, isRetyped, type Names, type ProgramRule } from "./rule";

export const functionRemoved: ProgramRule = {
    describe: (_, { subject, successor }) => ({
        change: `The function ${subject} is removed`,
        effect: FAILS_TO_RUN,
        fix: successor
            ? `Call ${successor} instead.`
            : "Remove the call, and take what it returned from config or from another function.",
    }),
    fix: ({ successor }) => ({
        leave: successor ? "its successor takes other arguments" : "no function of the target returns the same",
    }),
};

export const argumentRemoved: ProgramRule = {
    describe: (_, names) =>
        say(names, "is removed", "Leave it out, and check that the call still finds what you mean."),
    fix: () => ({ leave: "without it the call can find something else" }),
};

export const argumentRequired: ProgramRule = {
    describe: (_, names) => say(names, "becomes required", "Pass it in every call."),
    fix: () => ({ leave: "only you know which value the call should get" }),
};

export const argumentRenamed: ProgramRule = {
    describe: (change, names) => say(names, isRenamed(change, names), `Pass the same value as ${names.successor}.`),
    fix: passSameValue,
};

export const argumentRetyped: ProgramRule = {
    describe: (change, names) => say(names, isRetyped(change), `Pass the same value as ${typeName(change.after)}.`),
    fix: passSameValue,
};

function say({ path, subject }: Names, what: string, fix: string): Words {
    return { change: `The argument ${path} of ${subject} ${what}`, effect: FAILS_TO_RUN, fix };
}

function passSameValue({ before, after, successor }: ProgramChange, value: unknown): EditPlan {
    const conversion = convertTo(before, after, value);
    if (!Array.isArray(conversion) || !successor) return conversion;
    return [...conversion, { kind: "rename", to: [leafOf(successor)] }];
}
