// Checks stacks one at a time, and keeps only what was found.

import { harmlessUpdates } from "../../compare/harmless-updates";
import { followResource } from "../../compare/resource-life";
import type { Dataset } from "../../dataset/dataset";
import { DataError } from "../../dataset/files";
import { Analyzer } from "../../engine/analyzer";
import { Reconciler } from "../../engine/rehearsal";
import { startingPoint } from "../../engine/starting-point";
import type { Finding, OutputFinding } from "../../model/finding";
import { isUnchecked } from "../../model/finding";
import { PROVIDER, resourceNameOf } from "../../model/names";
import type { Outcome, Question } from "../../model/rehearsal";
import type { FileProblem, Hits, ScanResult, StackResult, Subject, UsedSubject } from "../../model/scan-result";
import type { Exemption } from "../../model/settings";
import type { SavedResource, Stack } from "../../model/use";
import type { Versions } from "../../model/versions";
import { isBefore } from "../../model/versions";
import type { Reviewed } from "../../verdict/stack-review";
import { StackReview } from "../../verdict/stack-review";
import type { ScanConfig } from "./options";
import { outlookOf, unusedOf } from "./outlook";
import { isReadable, OutputRisks, outputFindingsFor } from "./output-checks";
import { StackTally } from "./stack-tally";
import { type BugProbe, probesFor, runProbes } from "./target-advice";

/** What only a scan looks for, in one resource type on one version: other releases' bugs, outputs that change, harmless updates. */
interface ScanOnlyChecks {
    versions: Versions;
    probes: BugProbe[];
    outputs: OutputFinding[];
    gainedInputs: string[];
}

export class Fleet {
    private readonly analyzer: Analyzer;
    private readonly reconciler: Reconciler;
    private readonly stacks: StackResult[] = [];
    private readonly names = new Set<string | undefined>();
    private readonly findings = new Map<Finding, Hits>();
    private readonly exempted = new Map<Exemption, Map<Finding | OutputFinding, Hits<Finding | OutputFinding>>>();
    private readonly disabled: ScanResult["disabled"] = {};
    private readonly outputs = new OutputRisks();
    private readonly scanOnly = new Map<string | undefined, Map<string, ScanOnlyChecks>>();

    constructor(
        private readonly dataset: Dataset,
        private readonly config: ScanConfig,
    ) {
        this.analyzer = new Analyzer(dataset, config.settings);
        this.reconciler = new Reconciler(dataset.sdk, config.settings);
        for (const notice of config.settings.notices) add(this.findings, notice, { urn: "" });
    }

    /** What a rehearsal should ask the plugin about this stack. */
    questionsFor({ resources }: Stack): Question[] {
        return resources.flatMap(
            (resource) =>
                unlessDamaged(() => this.reconciler.questionFor(resource, this.scanOnlyChecksFor(resource).versions)) ??
                [],
        );
    }

    add(file: string, stack: Stack, outcomes?: ReadonlyMap<SavedResource, Outcome>): void {
        const tally = new StackTally(stack.name ?? file, file, stack.resources, this.config);
        if (outcomes) tally.countOutcomes([...outcomes.values()]);
        const review = new StackReview(this.config.settings.exemptions);
        const readable = new Map<string, { subject: Subject; resource: SavedResource }>();
        for (const resource of stack.resources) {
            const { versions, probes, outputs, gainedInputs } = this.scanOnlyChecksFor(resource);
            const subject = { stack: tally.result, urn: resource.urn, position: resource.position };
            const predicted = this.analyzer.check(resource);
            const outcome = outcomes?.get(resource);
            const findings = outcome
                ? this.reconciler.reconcile(predicted, outcome, resource.type, versions)
                : predicted;
            for (const reviewed of review.review(findings, resource.urn)) this.record(reviewed, subject, tally);
            runProbes(probes, resource, tally.result, this.config.settings);
            if (gainedInputs.length > 0 && !resource.isRead) tally.countHarmlessUpdate(gainedInputs);
            if (outputs.length > 0) readable.set(resource.urn, { subject, resource });
        }
        for (const [urn, dependents] of stack.dependentsOf(readable)) {
            const used = readable.get(urn);
            if (used) this.recordOutputs(used.resource, { ...used.subject, dependents }, tally);
        }
        this.stacks.push(tally.finish());
        this.names.add(stack.name);
    }

    finish({ problems, skipped }: { problems: FileProblem[]; skipped: string[] }): ScanResult {
        const { target, fromVersion, exemptions } = this.config.settings;
        const scanOnly = [...this.scanOnly.values()].flatMap((byType) => [...byType.values()]);
        const findings = [...this.findings.values()];
        const exempted = [...this.exempted].flatMap(([exemption, all]) =>
            [...all.values()].map((hits) => ({ ...hits, exemption })),
        );
        const measured = unlessDamaged(() => this.dataset.provider.versions.at(-1));
        const isIncomplete =
            problems.length > 0 || this.stacks.length === 0 || findings.some(({ finding }) => isUnchecked(finding));
        const fails = findings.some(({ finding }) => this.config.failOn.includes(finding.policy));
        return {
            exitCode: isIncomplete ? 2 : fails ? 1 : 0,
            target,
            fromVersion,
            measuredUpTo: measured && isBefore(measured, target) ? measured : undefined,
            rehearsed: this.stacks.some(({ rehearsal }) => rehearsal),
            failOn: this.config.failOn,
            stacks: nameApart(this.stacks),
            findings,
            exempted,
            disabled: this.disabled,
            outputs: this.outputs.sorted(),
            ...outlookOf({
                target,
                findings,
                exempted,
                releases: this.dataset.sdk.versions,
                starts: scanOnly.map(({ versions }) => versions.from),
                probes: scanOnly.flatMap(({ probes }) => probes),
            }),
            unused: unusedOf(exemptions, this.names),
            unreadable: problems,
            skipped,
        };
    }

    private record({ finding, exemption }: Reviewed, subject: Subject, tally: StackTally): void {
        if (exemption) this.recordExempted(finding, exemption, subject, tally);
        else if (this.config.disabled.includes(finding.policy)) {
            tally.countDisabled(finding);
            this.disabled[finding.policy] = (this.disabled[finding.policy] ?? 0) + 1;
        } else {
            tally.count(finding);
            add(this.findings, finding, subject);
        }
    }

    private recordExempted(
        finding: Finding | OutputFinding,
        exemption: Exemption,
        subject: Subject,
        tally: StackTally,
    ): void {
        tally.countExempted(finding);
        const hits = this.exempted.get(exemption) ?? new Map();
        this.exempted.set(exemption, hits);
        add(hits, finding, subject);
    }

    private recordOutputs(resource: SavedResource, subject: UsedSubject, tally: StackTally): void {
        const open: OutputFinding[] = [];
        for (const finding of this.scanOnlyChecksFor(resource).outputs) {
            if (!isReadable(finding, resource.outputs)) continue;
            const exemption = this.config.settings.exemptions.covering(finding, resource.urn);
            if (exemption) this.recordExempted(finding, exemption, subject, tally);
            else open.push(finding);
        }
        if (open.length === 0) return;
        this.outputs.add(resourceNameOf(resource.type) ?? "", open, subject);
        tally.needsReview = true;
    }

    private scanOnlyChecksFor({ type, version }: SavedResource): ScanOnlyChecks {
        let byType = this.scanOnly.get(version);
        if (!byType) {
            byType = new Map();
            this.scanOnly.set(version, byType);
        }
        let scanOnly = byType.get(type);
        if (!scanOnly) {
            const { settings } = this.config;
            const versions = { from: startingPoint(this.dataset.sdk, settings, version).from, to: settings.target };
            scanOnly = unlessDamaged(() => this.makeScanOnlyChecks(type, versions)) ?? {
                versions,
                probes: [],
                outputs: [],
                gainedInputs: [],
            };
            byType.set(type, scanOnly);
        }
        return scanOnly;
    }

    private makeScanOnlyChecks(type: string, versions: Versions): ScanOnlyChecks | undefined {
        const resource = resourceNameOf(type);
        const upgrade = resource && followResource(this.dataset.sdk, resource, versions.from, versions.to)?.upgrade;
        if (!upgrade) return undefined;
        return {
            versions,
            probes: probesFor(this.dataset, upgrade),
            outputs: outputFindingsFor(this.dataset.sdk, upgrade),
            gainedInputs:
                resource === PROVIDER ? [] : harmlessUpdates(this.dataset, resource, versions.from, versions.to),
        };
    }
}

function add<Found>(all: Map<Found, Hits<Found>>, finding: Found, subject: Subject): void {
    const hits = all.get(finding);
    if (hits) hits.subjects.push(subject);
    else all.set(finding, { finding, subjects: [subject] });
}

/** The analysis needs the same files, and reports the damage as a coverage finding. */
function unlessDamaged<Result>(read: () => Result): Result | undefined {
    try {
        return read();
    } catch (error) {
        if (error instanceof DataError) return undefined;
        throw error;
    }
}

/** Where two stacks share a name, all go by their files, without the folder that they have in common. */
function nameApart(stacks: StackResult[]): StackResult[] {
    if (new Set(stacks.map(({ name }) => name)).size === stacks.length) return stacks;
    const folders = (stacks[0]?.file ?? "").split(/(?<=[\\/])/).slice(0, -1);
    while (!stacks.every(({ file }) => file.startsWith(folders.join("")))) folders.pop();
    for (const stack of stacks) stack.name = stack.file.slice(folders.join("").length);
    return stacks;
}
