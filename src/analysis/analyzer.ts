// One resource in, findings out. The pack and the command share everything from here on.
import { changesBetween } from "../dataset/changes";
import type { Dataset } from "../dataset/dataset";
import { isGcpType, PROVIDER, resourceNameOf } from "../dataset/format";
import { normalizeVersion } from "../dataset/version";
import { Checklist } from "./checklist";
import { coverage, failure } from "./coverage";
import type { Finding } from "./finding";
import { DatasetFacts } from "./input-facts";
import type { Settings } from "./settings";
import { type StartingPoint, startingPoint } from "./starting-point";
import { reveal } from "./values";

export interface Resource {
    type: string;
    /** From `providerVersion`. A provider resource gives its own. */
    version: string | undefined;
    /** As the engine sends them or state stores them, wrappers included. Read only if there is something to check. */
    readonly inputs: unknown;
    /** Whether `inputs` still holds its `__defaults` lists. */
    defaultsKnown: boolean;
    ignoreChanges?: readonly string[] | undefined;
    /** The program reads it with `.get()`, so it needs the class and has no inputs. */
    isRead?: boolean;
}

interface Plan {
    coverage: readonly Finding[];
    checklist?: Checklist;
}

const NOTHING: Plan = { coverage: [] };

/** A provider's version, from its `version` input, or else from a default provider's name (`default_8_41_1`). */
export function providerVersion(versionInput: unknown, providerName: string): string | undefined {
    const value = reveal(versionInput);
    const declared = typeof value === "string" ? normalizeVersion(value) : undefined;
    if (declared) return declared;
    const [, major, minor, patch, tag, number] =
        /^default_(\d+)_(\d+)_(\d+)(?:_(alpha|beta|rc)_(\d+))?(?:_|$)/.exec(providerName) ?? [];
    return major && normalizeVersion(`${major}.${minor}.${patch}${tag ? `-${tag}.${number}` : ""}`);
}

export class Analyzer {
    private readonly byVersion = new Map<string | undefined, { start?: StartingPoint; plans: Map<string, Plan> }>();

    constructor(
        private readonly dataset: Dataset,
        readonly settings: Settings,
    ) {}

    /** Never throws, and applies no exemptions. Findings marked `once` recur, for the caller to report once. */
    check(resource: Resource): readonly Finding[] {
        const plan = this.planFor(resource.type, resource.version);
        if (!plan.checklist) return plan.coverage;
        const findings = [...plan.coverage];
        try {
            plan.checklist.run(resource, findings);
        } catch (error) {
            findings.push(failure(error, resourceNameOf(resource.type) ?? PROVIDER, "Reading the inputs"));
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
                plan = { coverage: [failure(error, name ?? PROVIDER, "Comparing the releases")] };
            }
        }
        known.plans.set(type, plan);
        return plan;
    }

    private makePlan(name: string | undefined, { from, running, doubt, coverage: gaps }: StartingPoint): Plan {
        const to = this.settings.target;
        const changes = name ? changesBetween(this.dataset, name, from, to) : undefined;
        if (!name || !changes) {
            const message = `${name ? `\`${name}\`` : "A gcp type"} is in no indexed release, so it was NOT checked. Update the pack or refresh its data.`;
            const unknown = coverage("unknown-resource", message, { subject: name ?? PROVIDER, unchecked: true });
            return { coverage: [...gaps, unknown] };
        }
        if (changes.length === 0) return { coverage: gaps };
        const facts = new DatasetFacts(this.dataset, name, running, changes);
        return {
            coverage: gaps,
            checklist: new Checklist(name, changes, { from, to, doubt, strict: this.settings.strict }, facts),
        };
    }
}
