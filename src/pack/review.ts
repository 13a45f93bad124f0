// One run of the pack over one stack, under one config.
import { failure, gapFinding } from "../../rules/gaps";
import { repeatMessageFor } from "../../rules/wording";
import { type Dataset, StoredDataset } from "../dataset/dataset";
import type { Finding } from "../model/finding";
import type { StateFault } from "../model/gaps/versions";
import { PROVIDER, PROVIDER_TOKEN } from "../model/names";
import { GUARDED, type PolicyName } from "../model/policies";
import { shortName } from "../model/urns";
import type { Use } from "../model/use";
import { type Fields, isEmpty } from "../model/values";
import { StateReader } from "../state/deployed";
import { DeployedStack } from "../state/deployed-stack";
import { findRunningCli } from "../state/running-cli";
import { type Settings, salvageSettings } from "../verdict/settings";
import { type Bump, type Checked, Guard, type Previewed } from "./guard";
import type { PluginCheck, PluginChecked } from "./plugin-check";

export interface Violation {
    policy: PolicyName;
    text: string;
}

export class Review {
    private readonly ready: { settings: Settings; guard: Guard } | undefined;
    /** What holds for the whole run. It is reported on the first gcp resource. */
    private readonly notices: Finding[] = [];
    private readonly said = new Set<string>();
    private readonly explainedAt = new Map<string, string>();
    private readonly cli = findRunningCli();
    /** `pulumi policy analyze` shows the pack saved state itself, so there is no step to guard. */
    private readonly isAnalysis = this.cli?.args.join(" ").includes("policy analyze");
    private plugin: PluginCheck | undefined;
    private state: Promise<DeployedStack | StateFault> | undefined;

    /** Never throws: the engine would fail the preview of every stack in the organization. */
    constructor(
        config: Fields,
        private readonly dataset: Dataset = new StoredDataset(),
    ) {
        try {
            const surroundings = { releases: dataset.sdk.versions, environment: process.env, now: new Date() };
            const { settings, faults } = salvageSettings(config, surroundings);
            this.ready = { settings, guard: new Guard(dataset, settings) };
            const target = settings.looksAhead ? settings.target : undefined;
            if (faults.length > 0) this.notices.push(gapFinding({ kind: "settings-invalid", faults, target }));
            this.notices.push(...settings.notices);
        } catch (error) {
            this.notices.push(failure(error, "Opening the dataset"));
        }
    }

    async violationsFor(resource: Previewed): Promise<Violation[]> {
        const { findings, bump } = await this.check(resource).catch(
            (error): Checked => ({ findings: [failure(error, "Checking the resource")] }),
        );
        return [
            ...[...this.notices.splice(0), ...findings].flatMap((finding) => this.report(finding, resource.urn)),
            ...(bump?.findings ?? []).flatMap((finding) => this.report(finding, resource.urn, true)),
        ];
    }

    private async check(resource: Previewed): Promise<Checked> {
        if (!this.ready) return { findings: [] };
        const { settings, guard } = this.ready;
        const { use, urn } = resource;
        // There, a `.get()` read arrives like any resource, but with no inputs.
        if (this.isAnalysis)
            return guard.check({ ...resource, use: { ...use, isRead: isEmpty(use.inputs) } }, undefined);
        // An update rewrites state, so no resource goes through until this is read.
        if (settings.readsState) this.state ??= this.readState(urn);
        const state = await this.state;
        const checked = guard.check(resource, state);
        if (!checked.bump) return checked;
        const { findings, isAnswered } = await this.askPlugin(checked.bump, use, state);
        // A provider has nothing to replace.
        const isSafe = isAnswered || use.type === PROVIDER_TOKEN;
        const isOpen = (finding: Finding): boolean =>
            !isSafe || finding.type !== "gap" || finding.gap.kind !== "major-unknown";
        return { ...checked, bump: { findings: findings.filter(isOpen), versions: checked.bump.versions } };
    }

    /** Whatever goes wrong here, the rules' findings stand. */
    private async askPlugin({ findings, saved, versions }: Bump, use: Use, state: unknown): Promise<PluginChecked> {
        if (!saved || !(state instanceof DeployedStack)) return { findings, isAnswered: false };
        try {
            // Loaded here, so that a preview that is no bump pays nothing for it.
            const { PluginCheck }: typeof import("./plugin-check") = require("./plugin-check");
            const { Reconciler }: typeof import("../engine/rehearsal") = require("../engine/rehearsal");
            const mode = { strict: this.ready?.settings.strict, isBump: true };
            this.plugin ??= new PluginCheck(new Reconciler(this.dataset.sdk, mode), state.resources, this.cli?.folder);
            return await this.plugin.review(findings, saved, use, versions);
        } catch (error) {
            return { findings: [...findings, failure(error, "Asking the plugin")], isAnswered: false };
        }
    }

    private async readState(anyUrn: string): Promise<DeployedStack | StateFault> {
        const reader = new StateReader(anyUrn, this.cli);
        const stack = await reader.exportStack();
        if ("cause" in stack) return stack;
        if (!reader.knowsBackend) this.notices.push(gapFinding({ kind: "backend-assumed" }));
        return new DeployedStack(stack.resources, () => reader.lastSuccess());
    }

    private report(finding: Finding, urn: string, isAboutBump = false): Violation | [] {
        const settings = this.ready?.settings;
        const isGuarded = isAboutBump && GUARDED.includes(finding.policy);
        if (isGuarded ? settings?.exemptions.accepting(finding, urn) : settings?.exemptions.covering(finding, urn))
            return [];
        // Silence must never stand for "could not check", so a gap is not hidden.
        if (finding.type === "change" && finding.action === "none" && settings?.hidesNoAction) return [];
        if (this.isRepeat(finding)) return [];
        const sentences = [
            this.messageOf(finding, shortName(urn)),
            isGuarded &&
                settings?.exemptions.covering(finding, urn) &&
                'Its exemption does not cover the upgrade itself. To accept the harm, add `"onBump": true` to it.',
            `[${finding.id}]`,
        ];
        return { policy: finding.policy, text: sentences.filter(Boolean).join(" ") };
    }

    /** One line a stack is enough for a gap that resources share, and for a provider's change that asks nothing. */
    private isRepeat(finding: Finding): boolean {
        const key =
            finding.type === "gap"
                ? finding.scope !== "resource" && JSON.stringify(finding.gap)
                : finding.action === "none" && finding.change.resource === PROVIDER && finding.id;
        if (!key) return false;
        if (this.said.has(key)) return true;
        this.said.add(key);
        return false;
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
