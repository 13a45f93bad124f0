// Checks all that a program does with the SDK: its calls, its reads and the names that it uses.
import { gapFinding } from "../../../rules/gaps";
import { heaviestBy } from "../../model/collections";
import { isCertain, weightOf } from "../../model/finding";
import { isFunctionName } from "../../model/program-facts";
import type { SdkMember } from "../languages/language";
import type { SdkUses } from "../syntax/sdk-uses";
import type { Call } from "../syntax/syntax";
import type { Frame } from "../syntax/values";
import { CALLBACK_FUNCTION, checkCallbackFunction, handlerCallsAmong, isAboutCallbacks } from "./callback-functions";
import type { Context } from "./context";
import { checkFunction } from "./functions";
import { hitOf, type SourceHit } from "./hits";
import { CallInputs } from "./inputs";
import { checkMentions } from "./mentions";
import { checkReads } from "./reads";
import { checkResource } from "./resources";
import { checkUnread } from "./unread";

export interface UsesChecked {
    hits: SourceHit[];
    resources: string[];
    calls: number;
    /** The calls that were not read whole. */
    unresolved: number;
}

export interface CallChecked {
    hits: SourceHit[];
    isWhole: boolean;
}

export function checkUses({ calls, reads, mentions, unread }: SdkUses, context: Context): UsesChecked {
    const called = new Set<string>();
    const checked = calls.flatMap(({ node, path }) => {
        const subject = context.dialect.subjectAt(path);
        if (CALLBACK_FUNCTION.test(path.at(-1) ?? "")) return checkCallbackFunction(node, context);
        if (!subject) return checkUnknown(node, path, context);
        called.add(subject.name);
        return checkCall(node, subject, context);
    });
    checked.push(...handlerCallsAmong(reads).map((call) => checkCallbackFunction(call, context)));
    const ofCalls = checked.flatMap(({ hits }) => hits);
    const ofNames = checkMentions(mentions, called, ofCalls, context);
    return {
        hits: [...ofCalls, ...checkReads(reads, context), ...ofNames, ...checkUnread(unread, context)],
        resources: [...called].filter((name) => !isFunctionName(name)),
        calls: checked.length,
        unresolved: checked.filter(({ isWhole }) => !isWhole).length,
    };
}

/** A call to a name that the dataset lacks. */
function checkUnknown(call: Call, path: string[], { dialect }: Context): CallChecked[] {
    const { module, member = "" } = dialect.split(path);
    const [, made] = dialect.language.naming.callable.exec(member) ?? [];
    if (!made || module === "config") return [];
    const gap = gapFinding({ kind: "unknown-resource", resource: `${module}.${made}` });
    return [{ hits: [hitOf(gap, call)], isWhole: false }];
}

/** Where the call by itself leaves a value or its name in doubt, it is checked again with the arguments of each caller of its function. */
function checkCall(call: Call, subject: SdkMember, context: Context): CallChecked {
    const alone = checkInFrame(call, subject, context.evaluator.top, context);
    if (!call.owner || (alone.isWhole && !alone.hits.some(dependsOnAValue) && context.state.stacks.length === 0))
        return alone;
    const certain = alone.hits.filter(({ finding }) => finding.type !== "gap" && isCertain(finding));
    const followed = context.callers.framesOf(call.owner).map((frame) => checkInFrame(call, subject, frame, context));
    const keyOf = ({ finding, span }: SourceHit): string =>
        [finding.id, span?.file.path, span?.start, "places" in finding && finding.places].join(" ");
    const hits = heaviestBy([...certain, ...followed.flatMap((each) => each.hits)], keyOf, ({ finding }) =>
        weightOf(finding),
    );
    return { hits, isWhole: followed.every(({ isWhole }) => isWhole) };
}

function checkInFrame(call: Call, { name: subject, role }: SdkMember, frame: Frame, context: Context): CallChecked {
    const { dialect, evaluator } = context;
    const given = dialect.language.argumentsOf(call, role, (expr) => evaluator.evaluate(expr, frame));
    const inputs = new CallInputs(given.inputs, call, subject, dialect, frame !== evaluator.top);
    const name = given.name.kind === "scalar" ? String(given.name.value) : undefined;
    const hits =
        role === "function" ? checkFunction(inputs, context) : checkResource(inputs, name, role === "get", context);
    return { hits: hits.filter(({ finding }) => !isAboutCallbacks(finding)), isWhole: inputs.isWhole() };
}

function dependsOnAValue({ finding }: SourceHit): boolean {
    return finding.type === "gap" || ("doubt" in finding && finding.doubt?.kind === "unknown-value");
}
