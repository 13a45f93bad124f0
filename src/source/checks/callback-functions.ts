// The Node.js SDK's hand-written components. Each makes a `cloudfunctions.Function`, with a default runtime of its own.
import { findingFor } from "../../../rules/classify";
import type { AnyFinding, ChangeFinding } from "../../model/finding";
import { tokenOf } from "../../model/names";
import { isBefore } from "../../model/versions";
import type { SdkUses } from "../syntax/sdk-uses";
import type { Call } from "../syntax/syntax";
import { mayBeAbsent } from "../syntax/values";
import type { CallChecked } from "./calls";
import type { Context } from "./context";
import { hitOf } from "./hits";

const FUNCTION = "cloudfunctions.Function";
export const CALLBACK_FUNCTION = /^(Http)?CallbackFunction$/;

/** Each with the first release that has another. After the last, it is the Node.js that runs Pulumi. */
const DEFAULT_RUNTIMES = { nodejs8: "6.67.1", nodejs18: "9.5.0", nodejs22: "9.6.0" };

/** State cannot tell a callback function from any other, but source can. */
export function isAboutCallbacks(finding: AnyFinding): finding is ChangeFinding {
    if (finding.type !== "change") return false;
    const { kind, resource, path, release } = finding.change;
    return (
        kind === "behavior" &&
        resource === FUNCTION &&
        path === "runtime" &&
        Object.values(DEFAULT_RUNTIMES).includes(release)
    );
}

/** The calls to the methods of a topic or a bucket that make a callback function. They take the same arguments. */
export function handlerCallsAmong(reads: SdkUses["reads"]): Call[] {
    return reads.flatMap(({ node }) => {
        const isHandler = node.kind === "member" && /^on(MessagePublished|Object[A-Z]\w+)$/.test(node.name);
        return isHandler && typeof node.user === "object" && node.user.kind === "call" ? node.user : [];
    });
}

/** Only the runtime is checked, so the call never counts as read whole. */
export function checkCallbackFunction(call: Call, context: Context): CallChecked {
    const { evaluator, dialect, analyzer, from, version, deployedVersion } = context;
    const { inputs } = dialect.language.argumentsOf(call, "resource", (expr) => evaluator.evaluate(expr));
    const [runtime] = Object.entries(DEFAULT_RUNTIMES).find(([, until]) => isBefore(from, until)) ?? [];
    const given = evaluator.member(inputs, "runtime");
    if (!runtime || !mayBeAbsent(given)) return { hits: [], isWhole: false };
    const doubt =
        given.kind === "absent" || inputs.kind === "function" ? undefined : ({ kind: "unknown-value" } as const);
    const type = tokenOf(FUNCTION);
    const findings = analyzer.check({
        type,
        version,
        deployedVersion,
        inputs: { runtime, entryPoint: "handler" },
        defaultsKnown: true,
    });
    const hits = findings.filter(isAboutCallbacks).map((finding) => hitOf(findingFor({ ...finding, doubt }), call));
    return { hits, isWhole: false };
}
