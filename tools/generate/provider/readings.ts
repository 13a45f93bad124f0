// What one binary answered, in Terraform's names, cached outside the project under the binary's hash.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { PROVIDER } from "../../../src/model/names";
import { cacheDir } from "../cache";
import { type DefaultFacts, measureDefaults } from "./defaults";
import { Journal } from "./journal";
import type { Oracle } from "./plugin";
import { measureReferences, type ReferenceFacts } from "./references";
import { measureReplacement } from "./replacement";
import type { ResourceSchema } from "./schema";
import type { OldResource } from "./upgrades";
import { measureValidation, type ValidationFacts } from "./validation";

export type Facts = DefaultFacts & ValidationFacts & ReferenceFacts & { replaces?: boolean };
export type Schemas = Record<string, ResourceSchema>;

/** Facts by path, or why there are none. */
export type Outcome = { facts: Record<string, Facts> } | { crash: string };

export interface Stage {
    /** Raise its number after a change to what the stage asks, so that cached answers are not used. */
    name: string;
    measure(oracle: Oracle, type: string, schema: ResourceSchema, allTypes: string[]): Promise<Record<string, Facts>>;
    plans: boolean;
}

export const STAGES: Stage[] = [
    { name: "defaults-1", measure: measureDefaults, plans: true },
    { name: "replacement-1", measure: measureReplacement, plans: true },
    { name: "validation-1", measure: measureValidation, plans: false },
    { name: "references-1", measure: measureReferences, plans: false },
];

export class Readings {
    private readonly dir: string;
    private readonly journals = new Map<string, Journal<unknown>>();
    private loaded?: Schemas;

    constructor(readonly sha256: string) {
        this.dir = cacheDir("readings", sha256);
    }

    get schemas(): Schemas | undefined {
        const file = path.join(this.dir, "schemas.json");
        if (existsSync(file)) this.loaded ??= JSON.parse(readFileSync(file, "utf8"));
        return this.loaded;
    }

    saveSchemas(schemas: Schemas): Schemas {
        writeFileAtomic.sync(path.join(this.dir, "schemas.json"), JSON.stringify(schemas));
        this.loaded = schemas;
        return schemas;
    }

    journal<Entry = Outcome>(name: string): Journal<Entry> {
        const journal = this.journals.get(name) ?? new Journal(path.join(this.dir, `${name}.jsonl`));
        this.journals.set(name, journal);
        return journal as Journal<Entry>;
    }

    /** By Terraform type and path: whether an upgrade from `older` replaces the resource. Null is unknown. */
    upgradesFrom(older: Readings): Journal<boolean | null> {
        return this.journal(`upgrades-1-from-${older.sha256}`);
    }

    /** Older resources that this release would replace. Later releases are asked about them too, until one has a fix. */
    get replacedByUpgrade(): Journal<OldResource> {
        return this.journal("casualties-1");
    }

    /** Those of `types` that a stage has yet to measure. The provider's own config has no plan. */
    missing(stage: Stage, types: string[]): string[] {
        const { entries } = this.journal(stage.name);
        return types.filter((type) => !entries.has(type) && !(stage.plans && type === PROVIDER));
    }

    /** All stages' facts about one resource. */
    of(type: string): { facts: Map<string, Facts>; crashed: boolean } {
        const facts = new Map<string, Facts>();
        let crashed = false;
        for (const { name } of STAGES) {
            const outcome = this.journal(name).entries.get(type) ?? { facts: {} };
            if ("crash" in outcome) crashed = true;
            else
                for (const [key, found] of Object.entries(outcome.facts))
                    facts.set(key, { ...facts.get(key), ...found });
        }
        return { facts, crashed };
    }
}
