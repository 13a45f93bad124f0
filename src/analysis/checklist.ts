import { RULES } from "../../rules";
import { type Change, familyOf, idOf } from "../dataset/change";
import { PROVIDER } from "../dataset/format";
import type { Resource } from "./analyzer";
import { holds } from "./conditions";
import { failure, unknownBlock } from "./coverage";
import { type Finding, findingFor, type Versions } from "./finding";
import { ignoredPart } from "./ignore-changes";
import type { DatasetFacts } from "./input-facts";
import type { Doubt } from "./truth";
import { Usage } from "./usage";
import { type Fields, fieldOf, isFields, parseJson, reveal } from "./values";

const REASONS: Record<Doubt, string> = {
    "unknown-value": "a value that decides it is not known yet, or is an encrypted secret",
    "maybe-default":
        "the value may be yours or the provider's default; with the `settings` policy at `remediate`, the pack can tell",
};

/** The changes for one resource type on one version, ready to run on any number of resources. */
export class Checklist {
    /** `block` is the top-level input that a nested path lies in. */
    private readonly items: { change: Change; block: string; findings: Map<string, Finding> }[];

    constructor(
        private readonly resource: string,
        changes: Change[],
        private readonly versions: Versions & { doubt?: string | undefined; strict?: boolean },
        private readonly facts: DatasetFacts,
    ) {
        this.items = changes.map((change) => {
            const [first = "", nested] = change.path.split(".");
            return { change, block: nested ? first : "", findings: new Map() };
        });
    }

    /** Adds to `findings`. A rule that throws costs only its own check. */
    run(resource: Resource, findings: Finding[]): void {
        const { inputs, defaultsKnown } = resource;
        const isProvider = this.resource === PROVIDER;
        const usage = new Usage(
            isProvider ? this.decodeConfig(inputs) : inputs,
            defaultsKnown || isProvider,
            this.facts,
        );
        let blocked: Map<string, number> | undefined;
        for (const item of this.items) {
            if (resource.isRead && item.change.kind !== "resource-removed") continue;
            if (item.block && fieldOf(inputs, item.block) === undefined) continue;
            const hidden: string[] = [];
            try {
                const finding = this.check(item.change, item.findings, usage, hidden, resource);
                if (finding) findings.push(finding);
            } catch (error) {
                const { path } = item.change;
                findings.push(
                    failure(error, path ? `${this.resource}.${path}` : this.resource, `\`${idOf(item.change)}\``),
                );
            }
            if (hidden.length === 0) continue;
            blocked ??= new Map();
            for (const path of new Set(hidden)) blocked.set(path, (blocked.get(path) ?? 0) + 1);
        }
        for (const [path, checks] of blocked ?? []) findings.push(unknownBlock(this.resource, path, checks));
    }

    private check(
        change: Change,
        made: Map<string, Finding>,
        usage: Usage,
        hidden: string[],
        { ignoreChanges = [], isRead }: Resource,
    ): Finding | undefined {
        const certain: string[] = [];
        const possible: string[] = [];
        let doubt: Doubt | undefined;
        // The input itself is the cause here. A note of another kind can hang on one input, and be caused by another.
        const ignoringPrevents = change.consequence === "replaces" && familyOf(change.kind) === "default-changed";
        for (const site of usage.sites(change.path, hidden)) {
            if (ignoringPrevents && ignoredPart(ignoreChanges, site.place) === "all") continue;
            const truth = change.when
                ? holds(change.when, site, usage)
                : RULES[change.kind].affects(site, usage, change);
            if (truth === true) certain.push(site.place);
            else if (truth) {
                possible.push(site.place);
                doubt ??= truth;
            }
        }
        const places = certain.length > 0 ? certain : possible;
        if (places.length === 0) return undefined;
        const ownDoubt = places === possible ? doubt : undefined;
        const isIgnored =
            change.kind !== "known-bad-release" && places.some((place) => ignoredPart(ignoreChanges, place));
        const key = `${places} ${ownDoubt} ${isIgnored} ${isRead}`;
        let finding = made.get(key);
        if (!finding) {
            const versionDoubt = change.kind === "known-bad-release" ? undefined : this.versions.doubt;
            finding = findingFor(
                change,
                this.versions,
                places,
                ownDoubt ? REASONS[ownDoubt] : (change.doubt ?? versionDoubt),
                { strict: this.versions.strict, isIgnored, isRead },
            );
            made.set(key, finding);
        }
        return finding;
    }

    /** The engine passes a provider's non-string config as JSON text. */
    private decodeConfig(inputs: unknown): Fields {
        const entries = Object.entries(isFields(inputs) ? inputs : {}).map(([key, raw]) => {
            const value = reveal(raw);
            const isJson = typeof value === "string" && (this.facts.typeOf(key) ?? "string") !== "string";
            return [key, isJson ? parseJson(value, value) : raw];
        });
        return Object.fromEntries(entries);
    }
}
