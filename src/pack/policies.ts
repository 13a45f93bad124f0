import type { ReportViolation, ResourceValidationArgs, ResourceValidationPolicy } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { POLICY_DETAILS } from "../../rules/policies";
import { isGcpType } from "../model/names";
import { POLICIES, type PolicyName } from "../model/policies";
import type { Fields } from "../model/values";
import { toPreviewed } from "./request";
import type { Review, Violation } from "./review";
import { SETTINGS_DETAILS } from "./settings-policy";
import { deferDecoding, structOf } from "./wire";

/** `settings` runs first and does all the work. Each other policy reports its share of the findings. */
export function createPolicies(): ResourceValidationPolicy[] {
    const isHooked = deferDecoding();
    const isReadable = ({ type, props }: ResourceValidationArgs): boolean =>
        isHooked && isGcpType(type) && !!structOf(props);
    const checkedInputs = new Map<string, Struct>();
    const results = new WeakMap<Struct, Violation[]>();
    let current: { config: Fields; review: Review } | undefined;
    let saidUnchecked = false;

    const settings: ResourceValidationPolicy = {
        ...SETTINGS_DETAILS,
        name: "settings",
        enforcementLevel: "remediate",
        // Only a remediation is shown `__defaults`. This one changes nothing.
        remediateResource(args) {
            if (isReadable(args)) checkedInputs.set(args.urn, structOf(args.props));
        },
        async validateResource(args) {
            if (!isReadable(args)) return;
            const checked = checkedInputs.get(args.urn);
            checkedInputs.delete(args.urn);
            const config = args.getConfig<Record<string, unknown>>();
            if (!current || !isSameConfig(current.config, config)) current = { config, review: startReview(config) };
            results.set(structOf(args.props), await current.review.violationsFor(toPreviewed(args, checked)));
        },
    };

    const reporter = (name: PolicyName): ResourceValidationPolicy => ({
        ...POLICY_DETAILS[name],
        name,
        validateResource(args: ResourceValidationArgs, report: ReportViolation) {
            const violations = results.get(structOf(args.props));
            if (violations) for (const message of messagesOf(name, violations)) report(message);
            else if (!saidUnchecked && isGcpType(args.type)) {
                saidUnchecked = true;
                report(whyUnchecked(isReadable(args)));
            }
        },
    });
    // Mildest first, so that a disabled `settings` is reported by the mildest policy that is on.
    return [settings, ...POLICIES.toReversed().map(reporter)];
}

/** The library hands over the same values until it is configured again, so thousands of exemptions cost nothing here. */
function isSameConfig(a: Fields, b: Fields): boolean {
    return Object.keys({ ...a, ...b }).every((key) => a[key] === b[key]);
}

function messagesOf(policy: PolicyName, violations: Violation[]): string[] {
    const messages = violations.filter((violation) => violation.policy === policy).map(({ text }) => text);
    return policy === "computed-value" && messages.length > 1 ? [messages.join("\n")] : messages;
}

function whyUnchecked(isReadable: boolean): string {
    const { gapFinding }: typeof import("../../rules/gaps") = require("../../rules/gaps");
    const { message, id } = gapFinding({ kind: isReadable ? "settings-disabled" : "library-mismatch" });
    return `${message} [${id}]`;
}

function startReview(config: Record<string, unknown>): Review {
    // Loaded here to keep the analysis off the start-up path.
    const { Review }: typeof import("./review") = require("./review");
    return new Review(config);
}
