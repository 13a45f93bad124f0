// One resource in, findings out. The pack and the command share everything from here on.

import { failure, gapFinding } from "../../rules/gaps";
import { changesBetween } from "../compare/changes";
import type { Dataset } from "../dataset/dataset";
import type { Change } from "../model/change";
import type { Finding } from "../model/finding";
import { isGcpType, resourceNameOf } from "../model/names";
import type { Use } from "../model/use";
import { isBefore } from "../model/versions";
import type { Settings } from "../verdict/settings";
import { Checklist } from "./checklist";
import { DatasetFacts } from "./input-facts";
import { type StartingPoint, startingPoint } from "./starting-point";

interface Plan {
    coverage: readonly Finding[];
    changes?: readonly Change[];
    checklist?: Checklist;
}

const NOTHING: Plan = { coverage: [] };

export class Analyzer {
    private readonly byVersion = new Map<string | undefined, { start?: StartingPoint; plans: Map<string, Plan> }>();

    constructor(
        private readonly dataset: Dataset,
        readonly settings: Settings,
    ) {}

    /** Never throws, and applies no exemptions. A gap of the stack recurs, for `StackReview` to report once. */
    check(use: Use): readonly Finding[] {
        const plan = this.planFor(use);
        if (!plan.checklist) return plan.coverage;
        const findings = [...plan.coverage];
        try {
            plan.checklist.run(use, findings);
        } catch (error) {
            findings.push(failure(error, "Reading the inputs", resourceNameOf(use.type)));
        }
        return findings;
    }

    /** What this use is checked for. */
    changesFor(use: Pick<Use, "type" | "version">): readonly Change[] {
        return this.planFor(use).changes ?? [];
    }

    private planFor({ type, version, deployedVersion }: Pick<Use, "type" | "version" | "deployedVersion">): Plan {
        const key = deployedVersion ? `${deployedVersion} ${version}` : version;
        let known = this.byVersion.get(key);
        if (!known) {
            known = { plans: new Map() };
            this.byVersion.set(key, known);
        }
        let plan = known.plans.get(type);
        if (plan) return plan;
        if (!isGcpType(type)) plan = NOTHING;
        else {
            const name = resourceNameOf(type);
            try {
                known.start ??= startingPoint(this.dataset.sdk, this.settings, version, deployedVersion);
                plan = this.makePlan(name, known.start);
            } catch (error) {
                plan = { coverage: [failure(error, "Comparing the releases", name)] };
            }
        }
        known.plans.set(type, plan);
        return plan;
    }

    private makePlan(name: string | undefined, { from, to, running, doubt, gaps: known }: StartingPoint): Plan {
        const gaps = known.map(gapFinding);
        const { strict, toProgram } = this.settings;
        if (toProgram && !isBefore(from, to)) return { coverage: gaps };
        const all = name ? changesBetween(this.dataset, name, from, to) : undefined;
        // A bump is not blamed for a bug that the deployed release has too.
        const changes = toProgram
            ? all?.filter(({ kind, release }) => kind !== "known-bad-release" || isBefore(from, release))
            : all;
        if (!name || !changes) return { coverage: [...gaps, gapFinding({ kind: "unknown-resource", resource: name })] };
        if (changes.length === 0) return { coverage: gaps };
        const facts = new DatasetFacts(this.dataset, name, running, changes);
        return {
            coverage: gaps,
            changes,
            checklist: new Checklist(name, changes, { from, to }, facts, { doubt, strict, toProgram }),
        };
    }
}
