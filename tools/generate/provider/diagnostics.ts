// Reads validation errors. Their attribute paths are unreliable at depth, so only the text counts.
import type { CrossFieldRules } from "../../../src/model/facts";

export type Complaint =
    | { kind: "rule"; path: string; rule: keyof CrossFieldRules; paths: string[] }
    | { kind: "limit"; path: string; limit: "minItems" | "maxItems"; count: number }
    | { kind: "choices"; got: string; choices: string[] };

const RULES: [RegExp, keyof CrossFieldRules][] = [
    [/^Conflicting configuration arguments\n"(\S+)": conflicts with (\S+)/, "conflictsWith"],
    [
        /^Invalid Attribute Combination\nAttribute "(\S+)" cannot be specified when "(\S+)" is specified/,
        "conflictsWith",
    ],
    [/^Missing required argument\n"(\S+)": all of `(\S+)` must be specified/, "requiredWith"],
    [/^Invalid combination of arguments\n"(\S+)": (?:only )?one of `(\S+)` (?:can|must) be specified/, "exactlyOneOf"],
    [/^Missing required argument\n"(\S+)": one of `(\S+)` must be specified/, "atLeastOneOf"],
];
const LIMIT = /Attribute (\S+) (?:supports|requires) (\d+) item (max|min)imum/;
const CHOICES = [
    /(?:to|must) be one of:? \[(?<listed>.*)\], got:? ["\\]*(?<got>[\w-]+)/,
    /Element "(?<got>[\w-]+)" is not a valid value.* must be one of: \[(?<listed>.*)\]/,
];

const withoutIndices = (key: string) => key.replace(/\.\d+(?=\.|$)|\[\d+\]/g, "");

export function readComplaint(error: string): Complaint | undefined {
    for (const [pattern, rule] of RULES) {
        const [, key, others] = pattern.exec(error) ?? [];
        if (key && others)
            return { kind: "rule", rule, path: withoutIndices(key), paths: others.split(",").map(withoutIndices) };
    }
    const [, key, count, end] = LIMIT.exec(error) ?? [];
    if (key)
        return {
            kind: "limit",
            path: withoutIndices(key),
            limit: end === "max" ? "maxItems" : "minItems",
            count: Number(count),
        };
    const { listed, got } = CHOICES.map((pattern) => pattern.exec(error)).find(Boolean)?.groups ?? {};
    if (listed === undefined || !got) return undefined;
    // The plugin framework may quote each choice twice.
    const list = listed.replaceAll('\\"', "");
    // Older releases print the choices without quotes. The empty choice only stands for "unset".
    const choices = list.startsWith('"')
        ? [...list.matchAll(/"([^"]*)"/g)].map((match) => match[1] ?? "")
        : list.split(" ");
    return { kind: "choices", got, choices: [...new Set(choices)].filter((choice) => choice !== "").sort() };
}
