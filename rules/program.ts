// The wording of the changes that only a program's source shows.

import type { Words } from "../src/model/change";
import type { ProgramChange } from "../src/model/program-change";
import { code, typeName } from "./phrases";

const FAILS = "The program will not compile, or will fail when it runs.";
const READ_FAILS = "Code that reads it will not compile, or will fail or get no value when it runs.";

/** `spell` gives a path or a subject as the program's language writes it. */
export function programWordsOf(change: ProgramChange, spell: (name: string) => string = (name) => name): Words {
    const { kind, release, before = "", after = "", fixSince } = change;
    const [subject, path, successor] = [change.subject, change.path, change.successor].map(
        (name) => name && code(spell(name)),
    );
    const retyped = `changes from ${typeName(before)} to ${typeName(after)}`;
    const renamed = `is renamed to ${successor}${before === after ? "" : `, and ${retyped},`}`;
    const say = (what: string, effect: string, fix: string): Words => ({
        change: `${what} in ${release}.`,
        effect,
        fix: fixSince ? `${fix} This works from ${fixSince} on.` : fix,
    });
    const argument = `The argument ${path} of ${subject}`;
    const read = `The ${kind === "result-removed" || kind === "result-renamed" || kind === "result-retyped" ? "result" : "output"} ${path} of ${subject}`;

    switch (kind) {
        case "function-removed":
            return say(
                `The function ${subject} is removed`,
                FAILS,
                successor
                    ? `Call ${successor} instead.`
                    : "Remove the call, and take what it returned from config or from another function.",
            );
        case "function-renamed":
            return say(
                `In Go, ${code(before)} is renamed to ${code(after)}`,
                FAILS,
                "Use the new name, also in its `Args`, `Output` and `Result` forms.",
            );
        case "argument-removed":
            return say(
                `${argument} is removed`,
                FAILS,
                "Leave it out, and check that the call still finds what you mean.",
            );
        case "argument-required":
            return say(`${argument} becomes required`, FAILS, "Pass it in every call.");
        case "argument-renamed":
            return say(`${argument} ${renamed}`, FAILS, `Pass the same value as ${successor}.`);
        case "argument-retyped":
            return say(`${argument} ${retyped}`, FAILS, `Pass the same value as ${typeName(after)}.`);
        case "result-removed":
        case "output-removed":
            return say(
                `${read} is removed`,
                READ_FAILS,
                successor
                    ? `Read ${successor} instead, and check that it holds what you need.`
                    : "Stop reading it, or take the value from elsewhere.",
            );
        case "result-renamed":
        case "output-renamed":
            return say(
                `${read} ${renamed}`,
                READ_FAILS,
                `Read ${successor} instead${before === after ? "" : `, as ${typeName(after)}`}.`,
            );
        case "result-retyped":
        case "output-retyped":
            return say(
                `${read} ${retyped}`,
                "Code that relies on the old type will not compile, or will compute something else.",
                `Read it as ${typeName(after)}, and convert it where the old type is needed.`,
            );
        case "class-renamed":
            if (change.path === "") {
                return say(
                    `In Python, ${code(`${before}Args`)} is renamed to ${code(`${after}Args`)}`,
                    FAILS,
                    "Use the new name, or pass keyword arguments.",
                );
            }
            return say(
                `The type ${code(before)} is renamed to ${code(after)}`,
                FAILS,
                "Use the new name, with the same ending (such as `Args`).",
            );
        case "class-removed":
            return say(
                `The type ${code(before)}, of ${path} in ${subject}, is removed`,
                FAILS,
                "Remove the code that names it.",
            );
        case "module-renamed":
            return say(
                `The module ${code(before)} is renamed to ${code(after)}`,
                "A type token or a type's name with the old spelling is no longer found.",
                "Use the new spelling. Aliases keep the live resources.",
            );
        case "requirement-raised": {
            const needed = `${change.subject === "python" ? "Python" : code(change.subject)} ${after} or later`;
            return say(
                `The Python SDK starts to need ${needed}`,
                "With an older one, the install fails.",
                `Move to ${needed} first.`,
            );
        }
    }
}
