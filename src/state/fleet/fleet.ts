// Checks stacks one at a time, and keeps only what was found.

import { measuredUpTo } from "../../compare/measured-range";
import type { Dataset } from "../../dataset/dataset";
import { Analyzer } from "../../engine/analyzer";
import { Reconciler } from "../../engine/rehearsal";
import type { Change } from "../../model/change";
import type { Finding } from "../../model/finding";
import type { Outcome, OutcomeCounts, Question } from "../../model/rehearsal";
import type { Hit, Report, StackUnit, StateLocation } from "../../model/report";
import type { Rollout } from "../../model/rollout";
import { stackNameOf } from "../../model/urns";
import type { SavedResource, Stack } from "../../model/use";
import { compareVersions, isBefore } from "../../model/versions";
import { applyConfig, type CommandConfig } from "../../verdict/hit-state";
import { fails } from "../../verdict/status";
import { KnownBugs } from "./known-bugs";
import { planRoute } from "./route";
import { isReadable, ScanOnlyChecks, unlessDamaged } from "./scan-only-checks";
import { adviseTarget } from "./target-advice";

export class Fleet {
    private readonly analyzer: Analyzer;
    private readonly reconciler: Reconciler;
    private readonly knownBugs: KnownBugs;
    private readonly stacks: StackUnit[] = [];
    private readonly scanOnly: ScanOnlyChecks;

    constructor(
        private readonly dataset: Dataset,
        private readonly config: CommandConfig,
    ) {
        this.analyzer = new Analyzer(dataset, config.settings);
        this.reconciler = new Reconciler(dataset.sdk, config.settings);
        this.knownBugs = new KnownBugs(dataset, config.settings);
        this.scanOnly = new ScanOnlyChecks(dataset, this.analyzer, this.knownBugs);
    }

    /** What a rehearsal should ask the plugin about this stack. */
    questionsFor({ resources }: Stack): Question[] {
        return resources.flatMap(
            (resource) =>
                unlessDamaged(() => this.reconciler.questionFor(resource, this.scanOnly.for(resource).versions)) ?? [],
        );
    }

    add(file: string, stack: Stack, outcomes?: ReadonlyMap<SavedResource, Outcome>): void {
        const unit = this.emptyUnit(file, stack);
        const hits: Hit<StateLocation>[] = [];
        const withOutputs = new Map<string, SavedResource>();
        for (const resource of stack.resources) {
            const { versions, probes, outputs, gainedInputs, migratesState } = this.scanOnly.for(resource);
            const at = { urn: resource.urn, position: resource.position };
            const predicted = this.analyzer.check(resource);
            const outcome = outcomes?.get(resource);
            const findings = outcome
                ? this.reconciler.reconcile(predicted, outcome, resource.type, versions)
                : predicted;
            for (const finding of findings) hits.push({ finding, at, state: "open", exemption: undefined });
            this.knownBugs.run(probes, resource, unit);
            if (gainedInputs.length > 0 && !resource.isRead && !findings.some(replaces)) {
                unit.harmlessUpdates ??= { resources: 0, inputs: [] };
                unit.harmlessUpdates.resources++;
                addNames(unit.harmlessUpdates.inputs, gainedInputs);
            }
            if (!resource.isRead) addNames(unit.migratesState, migratesState);
            if (outputs.length > 0) withOutputs.set(resource.urn, resource);
        }
        for (const [urn, dependents] of stack.dependentsOf(withOutputs)) {
            const resource = withOutputs.get(urn);
            const at = { urn, position: resource?.position, dependents };
            for (const finding of resource ? this.scanOnly.for(resource).outputs : [])
                if (isReadable(finding, resource?.outputs))
                    hits.push({ finding, at, state: "open", exemption: undefined });
        }
        unit.hits = applyConfig(hits, unit.name, this.config);
        unit.rehearsal = outcomes && countOutcomes(outcomes.values());
        this.stacks.push(unit);
    }

    finish({ unread, skipped }: Pick<Report, "unread" | "skipped">): Report<StackUnit> & { rollout: Rollout } {
        const { dataset, stacks } = this;
        const { target, fromVersion, exemptions, notices } = this.config.settings;
        const scanned = new Set(stacks.map(({ name }) => name));
        nameApart(stacks);
        const starts = this.scanOnly.starts();
        const [oldest] = starts;
        const isBehind = !!oldest && isBefore(oldest, target);
        const candidates = oldest ? this.knownBugs.candidatesFrom(isBehind ? oldest : target) : [];
        const inTarget = [...new Set(stacks.flatMap(({ hits }) => openBugsAmong(hits)))];
        const elsewhere = this.knownBugs.openElsewhere();
        return {
            kind: "stack",
            target,
            failOn: this.config.failOn,
            units: stacks,
            notices,
            unread,
            skipped,
            measuredUpTo: unlessDamaged(() => measuredUpTo(dataset, target)),
            rollout: {
                fromVersion,
                candidates,
                advice: adviseTarget({ target, releases: dataset.sdk.versions, starts, inTarget, elsewhere }),
                route: isBehind ? planRoute(stacks, candidates, target) : undefined,
                unused: exemptions.unused().map((unused) => {
                    const stack = stackNameOf(unused.exemption.urn ?? "");
                    return { ...unused, stackScanned: !stack || stack.includes("*") || scanned.has(stack) };
                }),
            },
        };
    }

    private emptyUnit(file: string, { name = file, resources }: Stack): StackUnit {
        const versions = [...new Set(resources.map(({ version }) => version))];
        const { target, fromVersion = target } = this.config.settings;
        return {
            kind: "stack",
            name,
            file,
            versions: versions.filter((version) => version !== undefined).sort(compareVersions),
            isAtTarget:
                versions.length > 0 && [fromVersion, ...versions].every((each) => each && !isBefore(each, target)),
            size: resources.length,
            hits: [],
            unread: [],
            migratesState: [],
        };
    }
}

function replaces(finding: Finding): boolean {
    return (
        finding.policy === "replacement-risk" ||
        (finding.type === "change" && finding.change.consequence === "replaces")
    );
}

function openBugsAmong(hits: Hit[]): Change[] {
    const bugs = hits.filter((hit) => fails(hit, ["known-bad-release"]));
    return bugs.flatMap(({ finding }) => (finding.type === "change" ? finding.change : []));
}

/** Keeps `names` sorted, with each name once. */
function addNames(names: string[], added: string[]): void {
    for (const name of added) {
        if (names.includes(name)) continue;
        names.push(name);
        names.sort();
    }
}

function countOutcomes(outcomes: Iterable<Outcome>): OutcomeCounts {
    const counts = { same: 0, update: 0, replace: 0, refused: 0, inconclusive: 0 };
    for (const { kind } of outcomes) counts[kind]++;
    return counts;
}

/** Where two stacks share a name, all go by their files, without the folder that they have in common. */
function nameApart(stacks: StackUnit[]): void {
    if (new Set(stacks.map(({ name }) => name)).size === stacks.length) return;
    const folders = (stacks[0]?.file ?? "").split(/(?<=[\\/])/).slice(0, -1);
    while (!stacks.every(({ file }) => file.startsWith(folders.join("")))) folders.pop();
    for (const stack of stacks) stack.name = stack.file.slice(folders.join("").length);
}
