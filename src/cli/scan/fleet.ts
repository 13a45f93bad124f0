// Checks stacks one at a time, and keeps only what was found.
import { Analyzer } from "../../analysis/analyzer";
import type { Exemption } from "../../analysis/exemptions";
import type { Finding, Versions } from "../../analysis/finding";
import { startingPoint } from "../../analysis/starting-point";
import { fieldOf } from "../../analysis/values";
import { Comparison } from "../../dataset/comparison";
import type { Dataset } from "../../dataset/dataset";
import { DataError } from "../../dataset/files";
import { resourceNameOf } from "../../dataset/format";
import { trace } from "../../dataset/resource-life";
import { accepts } from "../../dataset/sdk-changes";
import { compareVersions, isBefore } from "../../dataset/version";
import type { Found } from "../../state/find-files";
import type { SavedResource, Stack } from "../../state/stack";
import type { ScanConfig } from "../config";
import { outputChanges } from "../output-changes";
import type { Hits, OutputRisk, ScanResult, StackResult, Subject, UsedSubject } from "./result";
import { StackTally } from "./stack-tally";
import { adviseTarget, type BugProbe, probesFor, runProbes } from "./target-advice";

/** What a scan adds to the analysis, for one resource type on one version. */
interface Extras {
    versions: Versions;
    probes: BugProbe[];
    outputs?: Omit<OutputRisk, "subjects">;
}

export class Fleet {
    private readonly analyzer: Analyzer;
    private readonly stacks: StackResult[] = [];
    private readonly findings = new Map<Finding, Hits>();
    private readonly exempted = new Map<Exemption, Map<Finding, Hits>>();
    private readonly disabled: ScanResult["disabled"] = {};
    private readonly outputs = new Map<string, OutputRisk>();
    private readonly extras = new Map<string | undefined, Map<string, Extras>>();

    constructor(
        private readonly dataset: Dataset,
        private readonly config: ScanConfig,
    ) {
        this.analyzer = new Analyzer(dataset, config.settings);
        const { notices, target } = config.settings;
        for (const problem of notices) add(this.findings, problem, { from: target, to: target }, { urn: "" });
    }

    add(file: string, stack: Stack): void {
        const tally = new StackTally(stack.name ?? file, file, stack.resources, this.config);
        const readable = new Map<string, { subject: Subject; resource: SavedResource; extras: Extras }>();
        for (const resource of stack.resources) {
            const extras = this.extrasFor(resource);
            const { versions, probes, outputs } = extras;
            const subject = { stack: tally.result, urn: resource.urn, position: resource.position };
            for (const finding of this.analyzer.check(resource)) this.record(finding, versions, subject, tally);
            runProbes(probes, resource, this.config.settings);
            if (outputs) readable.set(resource.urn, { subject, resource, extras });
        }
        for (const [urn, dependents] of stack.dependentsOf(readable)) {
            const used = readable.get(urn);
            if (
                used?.extras.outputs &&
                this.recordOutputs(used.extras.outputs, used.resource, { ...used.subject, dependents })
            ) {
                tally.needsReview = true;
            }
        }
        this.stacks.push(tally.finish());
    }

    finish({ problems, skipped }: Pick<Found, "problems" | "skipped">): ScanResult {
        const { target, fromVersion } = this.config.settings;
        const extras = [...this.extras.values()].flatMap((byType) => [...byType.values()]);
        const findings = [...this.findings.values()];
        const measured = unlessDamaged(() => this.dataset.provider.versions.at(-1));
        return {
            target,
            fromVersion,
            measuredUpTo: measured && isBefore(measured, target) ? measured : undefined,
            failOn: this.config.failOn,
            stacks: nameApart(this.stacks),
            findings,
            exempted: [...this.exempted].flatMap(([exemption, all]) =>
                [...all.values()].map((hits) => ({ ...hits, exemption })),
            ),
            disabled: this.disabled,
            outputs: [...this.outputs].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, risk]) => risk),
            advice: adviseTarget({
                target,
                releases: this.dataset.sdk.versions,
                starts: [...new Set(extras.map(({ versions }) => versions.from))].sort(compareVersions),
                inTarget: findings.flatMap(
                    ({ finding }) => (finding.policy === "known-bad-release" && finding.change) || [],
                ),
                elsewhere: extras.flatMap(({ probes }) => probes.flatMap(({ hit }) => hit ?? [])),
            }),
            unreadable: problems,
            skipped,
        };
    }

    private record(finding: Finding, versions: Versions, subject: Subject, tally: StackTally): void {
        const exemption = this.config.settings.exemptions.covering(finding, subject.urn);
        if (finding.once && !tally.isFirst(finding, !!exemption)) return;
        if (exemption) {
            tally.countExempted(finding);
            const hits = this.exempted.get(exemption) ?? new Map();
            this.exempted.set(exemption, hits);
            add(hits, finding, versions, subject);
        } else if (this.config.disabled.includes(finding.policy)) {
            tally.countDisabled(finding);
            this.disabled[finding.policy] = (this.disabled[finding.policy] ?? 0) + 1;
        } else {
            tally.count(finding, versions);
            add(this.findings, finding, versions, subject);
        }
    }

    /** Leaves out what lies inside a block that state shows to be empty. Returns whether anything is left. */
    private recordOutputs(
        all: Omit<OutputRisk, "subjects">,
        { outputs }: SavedResource,
        subject: UsedSubject,
    ): boolean {
        const changes = all.changes.filter(({ path }) => {
            const block = path.includes(".") ? fieldOf(outputs, path.slice(0, path.indexOf("."))) : undefined;
            return block !== null && !(Array.isArray(block) && block.length === 0);
        });
        if (changes.length === 0) return false;
        const key = `${all.resource} ${changes.map(({ kind, path, release, before }) => `${kind} ${path} ${release} ${before}`)}`;
        const risk = this.outputs.get(key) ?? { resource: all.resource, changes, subjects: [] };
        this.outputs.set(key, risk);
        risk.subjects.push(subject);
        return true;
    }

    private extrasFor({ type, version }: SavedResource): Extras {
        let byType = this.extras.get(version);
        if (!byType) {
            byType = new Map();
            this.extras.set(version, byType);
        }
        let extras = byType.get(type);
        if (!extras) {
            const { settings } = this.config;
            const versions = { from: startingPoint(this.dataset.sdk, settings, version).from, to: settings.target };
            extras = unlessDamaged(() => this.makeExtras(type, versions)) ?? { versions, probes: [] };
            byType.set(type, extras);
        }
        return extras;
    }

    private makeExtras(type: string, versions: Versions): Extras | undefined {
        const resource = resourceNameOf(type);
        const upgrade = resource && trace(this.dataset.sdk, resource, versions.from, versions.to)?.upgrade;
        if (!upgrade) return undefined;
        // An output that only narrows still gives every reader a value that it can take.
        const changes = outputChanges(new Comparison(this.dataset.sdk, upgrade)).filter(
            ({ before, after }) => !(before && after && accepts(before, after)),
        );
        const probes = probesFor(this.dataset, upgrade);
        return changes.length > 0 ? { versions, probes, outputs: { resource, changes } } : { versions, probes };
    }
}

function add(all: Map<Finding, Hits>, finding: Finding, versions: Versions, subject: Subject): void {
    const hits = all.get(finding);
    if (hits) hits.subjects.push(subject);
    else all.set(finding, { finding, versions, subjects: [subject] });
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
