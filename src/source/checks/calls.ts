// Checks all that a program does with the SDK: its calls, its reads and the names that it uses.
import { gapFinding } from "../../../rules/gaps";
import { inputsOf, logicalNameOf, type SdkUses } from "../syntax/sdk-uses";
import type { Context } from "./context";
import { checkFunction } from "./functions";
import { hitOf, type SourceHit } from "./hits";
import { CallInputs } from "./inputs";
import { checkMentions } from "./mentions";
import { checkReads } from "./reads";
import { checkResource } from "./resources";

/** Written by hand in the Node.js SDK. They make several resources, from inputs of their own. */
const COMPONENTS = /^(Http)?CallbackFunction$/;

export interface UsesChecked {
    hits: SourceHit[];
    calls: number;
    unresolved: number;
}

export function checkUses({ calls, reads, mentions }: SdkUses, context: Context): UsesChecked {
    const { dialect, evaluator } = context;
    const result: UsesChecked = { hits: [], calls: 0, unresolved: 0 };
    const called = new Set<string>();
    for (const { node, path } of calls) {
        const subject = dialect.subjectAt(path);
        if (!subject) {
            const { module, member = "" } = dialect.split(path);
            const made =
                dialect.language === "go"
                    ? /^New([A-Z]\w*)$/.exec(member)?.[1]
                    : /^[A-Z]\w*(?<!Args|ArgsDict|Result)$/.exec(member)?.[0];
            if (!made || module === "config") continue;
            result.calls++;
            result.unresolved++;
            if (!COMPONENTS.test(made))
                result.hits.push(hitOf(gapFinding({ kind: "unknown-resource", resource: `${module}.${made}` }), node));
            continue;
        }
        const inputs = new CallInputs(inputsOf(node, subject.role, evaluator), node, subject.name, dialect);
        called.add(subject.name);
        result.calls++;
        if (!inputs.isWhole()) result.unresolved++;
        if (subject.role === "function") result.hits.push(...checkFunction(inputs, context));
        else
            result.hits.push(...checkResource(inputs, logicalNameOf(node, evaluator), subject.role === "get", context));
    }
    const ofNames = checkMentions(mentions, called, result.hits, context);
    result.hits = [...result.hits, ...checkReads(reads, context), ...ofNames];
    return result;
}
