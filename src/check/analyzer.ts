// One resource in, findings out. The pack and the command share everything from here on.
import { failure, gapFinding } from "../../rules/gaps";
import { changesBetween } from "../compare/changes";
import type { Dataset } from "../dataset/dataset";
import type { Finding } from "../model/finding";
import { isGcpType, resourceNameOf } from "../model/names";
import type { Use } from "../model/use";
import { Checklist } from "./checklist";
import { DatasetFacts } from "./input-facts";
import type { Settings } from "./settings";
import { type StartingPoint, startingPoint } from "./starting-point";

interface Plan {
    coverage: readonly Finding[];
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
        const plan = this.planFor(use.type, use.version);
        if (!plan.checklist) return plan.coverage;
        const findings = [...plan.coverage];
        try {
            plan.checklist.run(use, findings);
        } catch (error) {
            findings.push(failure(error, "Reading the inputs", resourceNameOf(use.type)));
        }
        return findings;
    }

    private planFor(type: string, version: string | undefined): Plan {
        let known = this.byVersion.get(version);
        if (!known) {
            known = { plans: new Map() };
            this.byVersion.set(version, known);
        }
        let plan = known.plans.get(type);
        if (plan) return plan;
        if (!isGcpType(type)) plan = NOTHING;
        else {
            const name = resourceNameOf(type);
            try {
                known.start ??= startingPoint(this.dataset.sdk, this.settings, version);
                plan = this.makePlan(name, known.start);
            } catch (error) {
                plan = { coverage: [failure(error, "Comparing the releases", name)] };
            }
        }
        known.plans.set(type, plan);
        return plan;
    }

    private makePlan(name: string | undefined, { from, running, doubt, gaps: known }: StartingPoint): Plan {
        const gaps = known.map(gapFinding);
        const to = this.settings.target;
        const changes = name ? changesBetween(this.dataset, name, from, to) : undefined;
        if (!name || !changes) return { coverage: [...gaps, gapFinding({ kind: "unknown-resource", resource: name })] };
        if (changes.length === 0) return { coverage: gaps };
        const facts = new DatasetFacts(this.dataset, name, running, changes);
        return {
            coverage: gaps,
            checklist: new Checklist(name, changes, { from, to }, facts, { doubt, strict: this.settings.strict }),
        };
    }
}
