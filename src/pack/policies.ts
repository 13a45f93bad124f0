import type { ReportViolation, ResourceValidationArgs, ResourceValidationPolicy } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { POLICY_DETAILS } from "../../rules/policies";
import type { Finding } from "../model/finding";
import { isGcpType } from "../model/names";
import { POLICIES, type PolicyName } from "../model/policies";
import type { Review } from "./review";
import { SETTINGS_DETAILS } from "./settings-policy";
import { deferDecoding, structOf } from "./wire";

/** `settings` runs first and does all the work. Each other policy reports its share of the findings. */
export function createPolicies(): ResourceValidationPolicy[] {
    const isHooked = deferDecoding();
    const isReadable = ({ type, props }: ResourceValidationArgs): boolean =>
        isHooked && isGcpType(type) && !!structOf(props);
    const checkedInputs = new Map<string, Struct>();
    const results = new WeakMap<Struct, Finding[]>();
    let current: { config: string; review: Review } | undefined;
    let saidUnchecked = false;

    const settings: ResourceValidationPolicy = {
        ...SETTINGS_DETAILS,
        name: "settings",
        enforcementLevel: "remediate",
        // Only a remediation is shown `__defaults`. This one changes nothing.
        remediateResource(args) {
            if (isReadable(args)) checkedInputs.set(args.urn, structOf(args.props));
        },
        validateResource(args) {
            if (!isReadable(args)) return;
            const checked = checkedInputs.get(args.urn);
            checkedInputs.delete(args.urn);
            const config = args.getConfig<Record<string, unknown>>();
            const key = JSON.stringify(config);
            if (current?.config !== key) current = { config: key, review: startReview(config) };
            results.set(structOf(args.props), current.review.findingsFor(args, checked));
        },
    };

    const reporter = (name: PolicyName): ResourceValidationPolicy => ({
        ...POLICY_DETAILS[name],
        name,
        validateResource(args: ResourceValidationArgs, report: ReportViolation) {
            const findings = results.get(structOf(args.props));
            if (findings) for (const message of messagesOf(name, findings)) report(message);
            else if (!saidUnchecked && isGcpType(args.type)) {
                saidUnchecked = true;
                report(withId(whyUnchecked(isReadable(args))));
            }
        },
    });
    // Mildest first, so that a disabled `settings` is reported by the mildest policy that is on.
    return [settings, ...POLICIES.toReversed().map(reporter)];
}

function messagesOf(policy: PolicyName, findings: Finding[]): string[] {
    const messages = findings.filter((finding) => finding.policy === policy).map(withId);
    return policy === "computed-value" && messages.length > 1 ? [messages.join("\n")] : messages;
}

function withId({ message, id }: Finding): string {
    return `${message} [${id}]`;
}

function whyUnchecked(isReadable: boolean): Finding {
    const { gapFinding }: typeof import("../../rules/gaps") = require("../../rules/gaps");
    return gapFinding({ kind: isReadable ? "settings-disabled" : "library-mismatch" });
}

function startReview(config: Record<string, unknown>): Review {
    // Loaded here to keep the analysis off the start-up path.
    const { Review }: typeof import("./review") = require("./review");
    return new Review(config);
}
