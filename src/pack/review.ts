import type { ResourceValidationArgs } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { failure, gapFinding } from "../../rules/gaps";
import { repeatMessageFor } from "../../rules/wording";
import type { Dataset } from "../dataset/dataset";
import { StoredDataset } from "../dataset/dataset";
import { Analyzer } from "../engine/analyzer";
import type { Finding } from "../model/finding";
import type { StateFault } from "../model/gaps/versions";
import { PROVIDER, PROVIDER_TOKEN } from "../model/names";
import type { PolicyName } from "../model/policies";
import type { Use } from "../model/use";
import type { Fields } from "../model/values";
import { isBefore } from "../model/versions";
import { DeployedStack } from "../state/deployed-stack";
import { providerVersion } from "../state/provider-version";
import { salvageSettings } from "../verdict/settings";
import { StackReview } from "../verdict/stack-review";
import { decode } from "./properties";
import { restoreDefaults, structOf } from "./wire";

export interface Violation {
    policy: PolicyName;
    text: string;
}

/** One run of the pack over one stack, under one config. */
export class Review {
    private readonly analyzer: Analyzer | undefined;
    /** What holds for the whole run. It is reported on the first gcp resource. */
    private readonly notices: Finding[] = [];
    private readonly stack: StackReview;
    private readonly explainedAt = new Map<string, string>();
    private readonly saidOfProviders = new Set<string>();
    private deployed: DeployedStack | StateFault | undefined;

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

    /** Works out the changes of a resource's type ahead of the request to check it. */
    prepareFor(args: ResourceValidationArgs): void {
        try {
            if (!this.analyzer?.settings.fromDeployed) this.analyzer?.changesFor(toUse(args, undefined));
        } catch {
            // Here a fault would end the process. The check meets it again, and can report it.
        }
    }

    /** `checked` is what the remediation saw, if it ran. */
    violationsFor(args: ResourceValidationArgs, checked: Struct | undefined): Violation[] {
        const findings = [
            ...this.notices.splice(0),
            ...(this.analyzer ? this.check(this.analyzer, args, checked) : []),
        ];
        // Silence must never stand for "could not check", so a gap is not hidden.
        const isHidden = ({ type, action }: Finding): boolean =>
            type === "change" && action === "none" && !!this.analyzer?.settings.hidesNoAction;
        return this.stack
            .review(findings, args.urn)
            .filter(
                ({ finding, exemption }) => !exemption && !isHidden(finding) && !this.isSaidOfAnotherProvider(finding),
            )
            .map(({ finding }) => ({
                policy: finding.policy,
                text: `${this.messageOf(finding, args.name)} [${finding.id}]`,
            }));
    }

    private check(analyzer: Analyzer, args: ResourceValidationArgs, checked: Struct | undefined): Finding[] {
        const { fromDeployed, toProgram, fromVersion } = analyzer.settings;
        const use = toUse(args, checked);
        const findings: Finding[] = [];
        if (fromDeployed) {
            this.deployed ??= openDeployed(args.urn);
            if (typeof this.deployed !== "string") {
                Object.assign(
                    use,
                    this.deployed.deploymentOf(args.type, [args.urn, ...(args.opts.aliases ?? [])], use.version),
                );
            } else {
                findings.push(gapFinding({ kind: "state-unreadable", cause: this.deployed, fallback: !toProgram }));
                if (toProgram) return findings;
            }
        }
        findings.push(...analyzer.check(use));
        const from = use.deployedVersion ?? fromVersion;
        const isIdle = toProgram && !(from && use.version && isBefore(from, use.version));
        if (!checked && !isIdle) findings.push(gapFinding({ kind: "settings-weakened" }));
        return findings;
    }

    /** A stack can have a provider for each project, and one line on what asks for nothing is enough for all. */
    private isSaidOfAnotherProvider(finding: Finding): boolean {
        if (finding.type !== "change" || finding.action !== "none" || finding.change.resource !== PROVIDER)
            return false;
        return this.saidOfProviders.size === this.saidOfProviders.add(finding.id).size;
    }

    /** The first resource with a finding gets its whole paragraph, and the others point there. */
    private messageOf(finding: Finding, resource: string): string {
        if (finding.type !== "change" || finding.action === "none") return finding.message;
        const { id, policy, versions, doubt, isIgnored } = finding;
        const key = `${id} ${policy} ${versions.from} ${versions.to} ${doubt?.kind} ${isIgnored}`;
        const first = this.explainedAt.get(key);
        if (first !== undefined) return repeatMessageFor(finding, first);
        this.explainedAt.set(key, resource);
        return finding.message;
    }
}

function openDeployed(anyUrn: string): DeployedStack | StateFault {
    const { readDeployed }: typeof import("../state/deployed") = require("../state/deployed");
    const stack = readDeployed(anyUrn);
    return typeof stack === "string" ? stack : new DeployedStack(stack.resources);
}

function toUse(args: ResourceValidationArgs, checked: Struct | undefined): Use {
    const provider = args.type === PROVIDER_TOKEN ? args : args.provider;
    const providerConfig = provider && decode(structOf(provider.props));
    return {
        type: args.type,
        version: provider && providerVersion(providerConfig?.version, provider.name),
        providerConfig,
        defaultsKnown: checked !== undefined,
        ignoreChanges: args.opts.ignoreChanges,
        get inputs(): unknown {
            const inputs = decode(structOf(args.props));
            if (checked) restoreDefaults(inputs, decode(checked));
            return inputs;
        },
    };
}
