import type { ReportViolation, ResourceValidationArgs, ResourceValidationPolicy } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import type { Finding } from "../analysis/finding";
import { isGcpType } from "../dataset/format";
import { POLICIES, type PolicyName } from "../dataset/kinds";
import { POLICY_DETAILS, SETTINGS_DETAILS } from "./catalog";
import type { Review } from "./review";
import { deferDecoding, structOf } from "./wire";

const SETTINGS_DISABLED =
    "The `settings` policy is disabled, so there is no target version and NOTHING was checked. " +
    'Set `settings` to "remediate". [settings-disabled:Provider]';

/** `settings` runs first and does all the work. Each other policy reports its share of the findings. */
export function createPolicies(): ResourceValidationPolicy[] {
    deferDecoding();
    const checkedInputs = new Map<string, Struct>();
    const results = new WeakMap<Struct, Finding[]>();
    let current: { config: string; review: Review } | undefined;
    let saidDisabled = false;

    const settings: ResourceValidationPolicy = {
        ...SETTINGS_DETAILS,
        name: "settings",
        enforcementLevel: "remediate",
        // Only a remediation is shown `__defaults`. This one changes nothing.
        remediateResource(args) {
            if (isGcpType(args.type)) checkedInputs.set(args.urn, structOf(args.props));
        },
        validateResource(args) {
            if (!isGcpType(args.type)) return;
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
            else if (!saidDisabled && isGcpType(args.type)) {
                saidDisabled = true;
                report(SETTINGS_DISABLED);
            }
        },
    });
    // Mildest first, so that a disabled `settings` is reported by the mildest policy that is on.
    return [settings, ...POLICIES.toReversed().map(reporter)];
}

function messagesOf(policy: PolicyName, findings: Finding[]): string[] {
    const messages = findings
        .filter((finding) => finding.policy === policy)
        .map(({ message, id }) => `${message} [${id}]`);
    return policy === "computed-value" && messages.length > 1 ? [messages.join("\n")] : messages;
}

function startReview(config: Record<string, unknown>): Review {
    // Loaded here to keep the analysis off the start-up path.
    const { Review }: typeof import("./review") = require("./review");
    return new Review(config);
}
