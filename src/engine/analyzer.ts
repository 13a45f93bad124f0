// One resource in, findings out. The pack and the command share everything from here on.

import { failure, gapFinding } from "../../rules/gaps";
import { changesBetween } from "../compare/changes";
import { migratedResources } from "../compare/state-migrations";
import type { Dataset } from "../dataset/dataset";
import type { Change } from "../model/change";
import type { Finding } from "../model/finding";
import { isGcpType, resourceNameOf } from "../model/names";
import type { CheckOptions } from "../model/settings";
import type { Use } from "../model/use";
import { isBefore } from "../model/versions";
import { Checklist } from "./checklist";
import { ignoredPart } from "./ignore-changes";
import { DatasetFacts } from "./input-facts";
import { updatesAsReplacements } from "./replace-on-changes";
import { bumpBetween, type StartingPoint, startingPoint, unmeasuredLine } from "./starting-point";

/** What resources of one type, on one version, are checked for. */
interface TypeChecks {
    coverage: readonly Finding[];
    changes?: readonly Change[];
    checklist?: Checklist;
    /** For the few resources that have `replaceOnChanges`, so it is made on first use. */
    updates?: () => Checklist;
}

type PlanKey = Pick<Use, "type" | "version" | "deployedVersion" | "isBump">;

const NOTHING: TypeChecks = { coverage: [] };

export class Analyzer<Options extends CheckOptions = CheckOptions> {
    private readonly byVersions = new Map<
        string | undefined,
        { start?: StartingPoint; plans: Map<string, TypeChecks> }
    >();

    constructor(
        private readonly dataset: Dataset,
        readonly settings: Options,
    ) {}

    /** Never throws, and applies no exemptions. A gap of the stack recurs, for the caller to report once. */
    check(use: Use): readonly Finding[] {
        const { coverage, checklist, updates } = this.planFor(use);
        if (!checklist && !use.replaceOnChanges?.length) return coverage;
        const findings = [...coverage];
        try {
            checklist?.run(use, findings);
            if (updates && use.replaceOnChanges?.length) return withReplacedUpdates(findings, updates(), use);
        } catch (error) {
            findings.push(failure(error, "Reading the inputs", resourceNameOf(use.type)));
        }
        return findings;
    }

    /** What this use is checked for. */
    changesFor(use: PlanKey): readonly Change[] {
        return this.planFor(use).changes ?? [];
    }

    private planFor({ type, version, deployedVersion, isBump }: PlanKey): TypeChecks {
        const key = deployedVersion ? `${deployedVersion} ${version} ${isBump}` : version;
        let known = this.byVersions.get(key);
        if (!known) {
            known = { plans: new Map() };
            this.byVersions.set(key, known);
        }
        let plan = known.plans.get(type);
        if (plan) return plan;
        if (!isGcpType(type)) plan = NOTHING;
        else {
            const name = resourceNameOf(type);
            try {
                known.start ??=
                    isBump && deployedVersion && version
                        ? bumpBetween(this.dataset, { from: deployedVersion, to: version })
                        : startingPoint(this.dataset.sdk, this.settings, version, deployedVersion);
                plan = this.makePlan(name, known.start, !!isBump);
            } catch (error) {
                plan = { coverage: [failure(error, "Comparing the releases", name)] };
            }
        }
        known.plans.set(type, plan);
        return plan;
    }

    private makePlan(name: string | undefined, start: StartingPoint, isBump: boolean): TypeChecks {
        const { from, to, running, doubt } = start;
        const coverage = [...start.gaps, ...(isBump ? [] : unmeasuredLine(this.dataset, start))].map(gapFinding);
        // A bump is not blamed for a bug that the deployed release has too.
        const isBrought = ({ kind, release }: Change): boolean =>
            !isBump || kind !== "known-bad-release" || isBefore(from, release);
        if (isBump && name && migratedResources(this.dataset, [name], start).length > 0)
            coverage.push(gapFinding({ kind: "state-migrated" }));
        const changes = name ? changesBetween(this.dataset, name, from, to)?.filter(isBrought) : undefined;
        if (!name || !changes)
            return { coverage: [...coverage, gapFinding({ kind: "unknown-resource", resource: name })] };
        const facts = new DatasetFacts(this.dataset, name, running, changes, isBump);
        const checklistOf = (some: Change[]): Checklist =>
            new Checklist(name, some, { from, to }, facts, { doubt, strict: this.settings.strict, isBump });
        let updates: Checklist | undefined;
        return {
            coverage,
            changes,
            checklist: changes.length > 0 ? checklistOf(changes) : undefined,
            updates: () => {
                updates ??= checklistOf(updatesAsReplacements(this.dataset, name, changes, { from, to }));
                return updates;
            },
        };
    }
}

/** Where `replaceOnChanges` covers an update, the replacement takes the place of the finding about that update. */
function withReplacedUpdates(findings: Finding[], updates: Checklist, use: Use): Finding[] {
    const planned: Finding[] = [];
    updates.run(use, planned);
    const isCovered = (place: string): boolean => ignoredPart(use.replaceOnChanges ?? [], place) === "all";
    const replacements = planned.filter((finding) => finding.type === "change" && finding.places.some(isCovered));
    return [...findings.filter(({ id }) => !replacements.some((other) => other.id === id)), ...replacements];
}
