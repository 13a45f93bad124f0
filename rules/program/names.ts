// Changes to the names of classes, functions and modules. The fix is to write the change's `after` for its `before`.
import { code } from "../phrases";
import { FAILS_TO_RUN, type ProgramRule } from "./rule";

export const functionRenamed: ProgramRule = {
    describe: ({ before = "", after = "" }) => ({
        change: `In Go, ${code(before)} is renamed to ${code(after)}`,
        effect: FAILS_TO_RUN,
        fix: "Use the new name, also in its `Args`, `Output` and `Result` forms.",
    }),
};

export const classRenamed: ProgramRule = {
    describe: ({ path, before = "", after = "" }) =>
        path === ""
            ? {
                  change: `In Python, ${code(`${before}Args`)} is renamed to ${code(`${after}Args`)}`,
                  effect: FAILS_TO_RUN,
                  fix: "Use the new name, or pass keyword arguments.",
              }
            : {
                  change: `The type ${code(before)} is renamed to ${code(after)}`,
                  effect: FAILS_TO_RUN,
                  fix: "Use the new name, with the same ending (such as `Args`).",
              },
};

export const classRemoved: ProgramRule = {
    describe: ({ before = "" }, { path, subject }) => ({
        change: `The type ${code(before)}, of ${path} in ${subject}, is removed`,
        effect: FAILS_TO_RUN,
        fix: "Remove the code that names it.",
    }),
    fix: () => ({ leave: "the target has no class in its place" }),
};

export const moduleRenamed: ProgramRule = {
    describe: ({ before = "", after = "" }) => ({
        change: `The module ${code(before)} is renamed to ${code(after)}`,
        effect: "A type token or a type's name with the old spelling is no longer found.",
        fix: "Use the new spelling. Aliases keep the live resources.",
    }),
};
