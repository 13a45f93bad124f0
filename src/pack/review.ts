import type { ResourceValidationArgs } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { Analyzer, isGcpType, providerVersion, type Resource } from "../analysis/analyzer";
import { failure } from "../analysis/coverage";
import type { Finding } from "../analysis/finding";
import { readSettings } from "../analysis/settings";
import type { Fields } from "../analysis/values";
import { Dataset } from "../dataset/dataset";
import { DataError } from "../dataset/files";
import { PROVIDER, PROVIDER_TOKEN } from "../dataset/format";
import { decode, decodeField, restoreDefaults, structOf } from "./wire";

/** One run of the pack over one stack, under one config. */
export class Review {
    private readonly analyzer: Analyzer | undefined;
    /** What holds for the whole run. It is reported on the first gcp resource. */
    private readonly notices: readonly Finding[];
    private readonly reported = new Set<string>();

    /** Throws an InputError for a setting that cannot be used. */
    constructor(config: Fields, dataset: Dataset = new Dataset()) {
        try {
            const surroundings = { releases: dataset.sdk.versions, environment: process.env, now: new Date() };
            this.analyzer = new Analyzer(dataset, readSettings(config, surroundings));
            this.notices = this.analyzer.settings.exemptions.problems;
        } catch (error) {
            if (!(error instanceof DataError)) throw error;
            this.notices = [failure(error, PROVIDER, "Opening the dataset")];
        }
    }

    /** `checked` is what the remediation saw, if it ran. */
    findingsFor(args: ResourceValidationArgs, checked: Struct | undefined): Finding[] {
        if (!isGcpType(args.type)) return [];
        const findings = [...this.notices, ...(this.analyzer?.check(toResource(args, checked)) ?? [])];
        return findings.filter((finding) => {
            if (this.analyzer?.settings.exemptions.covering(finding, args.urn)) return false;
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
        get inputs(): unknown {
            const inputs = decode(structOf(args.props));
            if (checked) restoreDefaults(inputs, decode(checked));
            return inputs;
        },
    };
}
