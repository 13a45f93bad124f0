import { ruleFor } from "../../rules";
import { findingFor } from "../../rules/classify";
import { failure, gapFinding } from "../../rules/gaps";
import { code } from "../../rules/phrases";
import { type Change, familyOf } from "../model/change";
import type { Doubt } from "../model/doubt";
import type { Finding, Impact } from "../model/finding";
import { idOf } from "../model/ids";
import { PROVIDER } from "../model/names";
import type { Unsure } from "../model/truth";
import { Usage } from "../model/usage";
import type { Use } from "../model/use";
import { type Fields, fieldOf, isFields, parseJson, reveal } from "../model/values";
import type { Versions } from "../model/versions";
import { holds } from "./conditions";
import { ignoredPart } from "./ignore-changes";
import type { DatasetFacts } from "./input-facts";

/** The changes for one resource type on one version, ready to run on any number of resources. */
export class Checklist {
    /** `block` is the top-level input that a nested path lies in. */
    private readonly items: { change: Change; block: string; findings: Map<string, Finding> }[];

    constructor(
        private readonly resource: string,
        changes: Change[],
        private readonly versions: Versions,
        private readonly facts: DatasetFacts,
        /** `doubt` is that of the starting version. */
        private readonly options: { doubt?: Doubt | undefined; strict?: boolean } = {},
    ) {
        this.items = changes.map((change) => {
            const [first = "", nested] = change.path.split(".");
            return { change, block: nested ? first : "", findings: new Map() };
        });
    }

    /** Adds to `findings`. A rule that throws costs only its own check. */
    run(use: Use, findings: Finding[]): void {
        const { inputs, defaultsKnown } = use;
        const isProvider = this.resource === PROVIDER;
        const usage = new Usage(
            isProvider ? this.decodeConfig(inputs) : inputs,
            defaultsKnown || isProvider,
            this.facts,
        );
        let blocked: Map<string, number> | undefined;
        for (const item of this.items) {
            if (use.isRead && item.change.kind !== "resource-removed") continue;
            if (item.block && fieldOf(inputs, item.block) === undefined) continue;
            const hidden: string[] = [];
            try {
                const finding = this.check(item.change, item.findings, usage, hidden, use);
                if (finding) findings.push(finding);
            } catch (error) {
                findings.push(failure(error, code(idOf(item.change)), this.resource, item.change.path));
            }
            if (hidden.length === 0) continue;
            blocked ??= new Map();
            for (const path of new Set(hidden)) blocked.set(path, (blocked.get(path) ?? 0) + 1);
        }
        for (const [path, checks] of blocked ?? [])
            findings.push(gapFinding({ kind: "unknown-value", resource: this.resource, path, checks }));
    }

    private check(
        change: Change,
        made: Map<string, Finding>,
        usage: Usage,
        hidden: string[],
        { ignoreChanges = [], isRead }: Use,
    ): Finding | undefined {
        const certain: string[] = [];
        const possible: string[] = [];
        let doubt: Unsure | undefined;
        // The input itself is the cause here. A note of another kind can hang on one input, and be caused by another.
        const ignoringPrevents = change.consequence === "replaces" && familyOf(change.kind) === "default-changed";
        for (const site of usage.sites(change.path, hidden)) {
            if (ignoringPrevents && ignoredPart(ignoreChanges, site.place) === "all") continue;
            const truth = change.note?.when
                ? holds(change.note.when, site, usage)
                : ruleFor(change).affects(site, usage, change);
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
            const versionDoubt = change.kind === "known-bad-release" ? undefined : this.options.doubt;
            const impact: Impact = {
                change,
                versions: this.versions,
                places: places.filter(Boolean),
                doubt: ownDoubt ? { kind: ownDoubt } : (change.doubt ?? versionDoubt),
                isIgnored,
                isRead,
            };
            finding = findingFor(impact, this.options.strict);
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
