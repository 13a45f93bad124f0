import type { ResourceValidationArgs } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { failure, gapFinding } from "../../rules/gaps";
import { Analyzer } from "../check/analyzer";
import { salvageSettings } from "../check/settings";
import { StackReview } from "../check/stack-review";
import type { Dataset } from "../dataset/dataset";
import { StoredDataset } from "../dataset/dataset";
import type { Finding } from "../model/finding";
import { PROVIDER_TOKEN } from "../model/names";
import type { Use } from "../model/use";
import type { Fields } from "../model/values";
import { providerVersion } from "../readers/provider-version";
import { decode, decodeField, restoreDefaults, structOf } from "./wire";

/** One run of the pack over one stack, under one config. */
export class Review {
    private readonly analyzer: Analyzer | undefined;
    /** What holds for the whole run. It is reported on the first gcp resource. */
    private readonly notices: Finding[] = [];
    private readonly stack: StackReview;

    /** Never throws: the engine would fail the preview of every stack in the organization. */
    constructor(config: Fields, dataset: Dataset = new StoredDataset()) {
        try {
            const surroundings = { releases: dataset.sdk.versions, environment: process.env, now: new Date() };
            const { settings, faults } = salvageSettings(config, surroundings);
            this.analyzer = settings && new Analyzer(dataset, settings);
            if (faults.length > 0)
                this.notices.push(gapFinding({ kind: "settings-invalid", faults, target: settings?.target }));
            this.notices.push(...(settings?.notices ?? []));
        } catch (error) {
            this.notices.push(failure(error, "Opening the dataset"));
        }
        this.stack = new StackReview(this.analyzer?.settings.exemptions);
    }

    /** `checked` is what the remediation saw, if it ran. */
    findingsFor(args: ResourceValidationArgs, checked: Struct | undefined): Finding[] {
        const findings = [...this.notices.splice(0), ...(this.analyzer?.check(toUse(args, checked)) ?? [])];
        if (this.analyzer && !checked) findings.push(gapFinding({ kind: "settings-weakened" }));
        return this.stack.review(findings, args.urn).flatMap(({ finding, exemption }) => (exemption ? [] : finding));
    }
}

function toUse(args: ResourceValidationArgs, checked: Struct | undefined): Use {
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
