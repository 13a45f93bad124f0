import type { ResourceValidationArgs } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { Analyzer, providerVersion, type Resource } from "../analysis/analyzer";
import { coverage, failure } from "../analysis/coverage";
import type { Finding } from "../analysis/finding";
import { salvageSettings } from "../analysis/settings";
import type { Fields } from "../analysis/values";
import { Dataset } from "../dataset/dataset";
import { PROVIDER, PROVIDER_TOKEN } from "../dataset/format";
import { decode, decodeField, restoreDefaults, structOf } from "./wire";

const WEAKENED = coverage(
    "settings-weakened",
    "The `settings` policy is not at `remediate`, so the pack cannot tell a value that you set from the provider's " +
        "default. A break or replacement that hangs on that is only possible, and blocks only with `strict`. " +
        "Set it to `remediate`, or run `gcp-upgrade scan`, which can tell.",
);

/** One run of the pack over one stack, under one config. */
export class Review {
    private readonly analyzer: Analyzer | undefined;
    /** What holds for the whole run. It is reported on the first gcp resource. */
    private readonly notices: readonly Finding[];
    private readonly reported = new Set<string>();

    /** Never throws: the engine would fail the preview of every stack in the organization. */
    constructor(config: Fields, dataset: Dataset = new Dataset()) {
        try {
            const surroundings = { releases: dataset.sdk.versions, environment: process.env, now: new Date() };
            const { settings, faults } = salvageSettings(config, surroundings);
            this.analyzer = settings && new Analyzer(dataset, settings);
            const checked = settings
                ? `The other settings were used, and the upgrade to ${settings.target} was checked.`
                : "NOTHING was checked, because a guess at the target or the exemptions could block this deploy.";
            const invalid = coverage("settings-invalid", `The pack's config is wrong. ${faults.join(" ")} ${checked}`);
            this.notices = [...(faults.length > 0 ? [invalid] : []), ...(settings?.notices ?? [])];
        } catch (error) {
            this.notices = [failure(error, PROVIDER, "Opening the dataset")];
        }
    }

    /** `checked` is what the remediation saw, if it ran. */
    findingsFor(args: ResourceValidationArgs, checked: Struct | undefined): Finding[] {
        const findings = [...this.notices, ...(this.analyzer?.check(toResource(args, checked)) ?? [])];
        if (this.analyzer && !checked) findings.push(WEAKENED);
        return findings.filter((finding) => {
            if (!this.notices.includes(finding) && this.analyzer?.settings.exemptions.covering(finding, args.urn))
                return false;
            if (!finding.once) return true;
            const isNew = !this.reported.has(finding.message);
            this.reported.add(finding.message);
            return isNew;
        });
    }
}

function toResource(args: ResourceValidationArgs, checked: Struct | undefined): Resource {
    const provider = args.type === PROVIDER_TOKEN ? args : args.provider;
    return {
        type: args.type,
        version: provider && providerVersion(decodeField(structOf(provider.props), "version"), provider.name),
        defaultsKnown: checked !== undefined,
        ignoreChanges: args.opts.ignoreChanges,
        get inputs(): unknown {
            const inputs = decode(structOf(args.props));
            if (checked) restoreDefaults(inputs, decode(checked));
            return inputs;
        },
    };
}
