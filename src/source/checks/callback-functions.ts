// The Node.js SDK's hand-written components. Each makes a `cloudfunctions.Function`, with a default runtime of its own.
import { isBefore } from "../../model/versions";
import type { Call } from "../syntax/syntax";
import { mayBeAbsent } from "../syntax/values";
import type { CallChecked } from "./calls";
import type { Context } from "./context";
import { hitOf } from "./hits";
import { tokenOf } from "./resources";

export const CALLBACK_FUNCTION = /^(Http)?CallbackFunction$/;

/** Each with the first release that has another. After the last, it is the Node.js that runs Pulumi. */
const DEFAULT_RUNTIMES = { nodejs8: "6.67.1", nodejs18: "9.5.0", nodejs22: "9.6.0" };

/** Only the runtime is checked, so the call never counts as read whole. */
export function checkCallbackFunction(call: Call, context: Context): CallChecked {
    const { evaluator, dialect, analyzer, from, version, deployedVersion } = context;
    const { inputs } = dialect.language.argumentsOf(call, "resource", (expr) => evaluator.evaluate(expr));
    const [runtime] = Object.entries(DEFAULT_RUNTIMES).find(([, until]) => isBefore(from, until)) ?? [];
    if (!runtime || !mayBeAbsent(evaluator.member(inputs, "runtime"))) return { hits: [], isWhole: false };
    const type = tokenOf("cloudfunctions.Function");
    const findings = analyzer.check({
        type,
        version,
        deployedVersion,
        inputs: { runtime, entryPoint: "handler" },
        defaultsKnown: true,
    });
    const ofRuntime = findings.filter((finding) => finding.type === "change" && finding.change.path === "runtime");
    return { hits: ofRuntime.map((finding) => hitOf(finding, call)), isWhole: false };
}
