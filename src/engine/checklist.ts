import type { Mode } from "../../rules/classify";
import { actionOf, findingFor, ownPolicyOf } from "../../rules/classify";
import { failure, gapFinding } from "../../rules/gaps";
import { code } from "../../rules/phrases";
import type { Change } from "../model/change";
import type { Doubt } from "../model/doubt";
import type { Finding } from "../model/finding";
import { idOf } from "../model/ids";
import { PROVIDER } from "../model/names";
import { BLOCKING } from "../model/policies";
import { ResourceInputs } from "../model/resource-inputs";
import type { Use } from "../model/use";
import { inputOf } from "../model/values";
import type { Versions } from "../model/versions";
import { type Match, matchOf } from "./impact";
import type { DatasetFacts } from "./input-facts";
import { ResourceView, withJsonParsed } from "./resource-view";

interface Item {
    change: Change;
    /** The top-level input that a nested path lies in. */
    block: string;
    /** Those made so far, by their places, so that equal ones are one object. */
    findings: Map<string, { match: Match; finding: Finding }[]>;
}

/** The changes for one resource type on one version, ready to run on any number of resources. */
export class Checklist {
    private readonly items: Item[];

    constructor(
        private readonly resource: string,
        changes: Change[],
        private readonly versions: Versions,
        private readonly facts: DatasetFacts,
        /** `doubt` is that of the starting version. */
        private readonly options: Mode & { doubt?: Doubt | undefined } = {},
    ) {
        this.items = changes.map((change) => {
            const [first = "", nested] = change.path.split(".");
            return { change, block: nested ? first : "", findings: new Map() };
        });
    }

    /** Adds to `findings`. A rule that throws costs only its own check. */
    run(use: Use, findings: Finding[]): void {
        const isProvider = this.resource === PROVIDER;
        const isJson = (key: string): boolean => (this.facts.typeOf(key) ?? "string") !== "string";
        const inputs = isProvider ? withJsonParsed(use.inputs, isJson) : use.inputs;
        const view = new ResourceView(new ResourceInputs(inputs, use.defaultsKnown || isProvider, this.facts), use);
        let blocked: Map<string, Change[]> | undefined;
        for (const item of this.items) {
            if (item.block && inputOf(inputs, item.block) === undefined) continue;
            const hidden: string[] = [];
            try {
                const match = matchOf(item.change, view, hidden);
                if (match) findings.push(this.findingOf(item, match));
            } catch (error) {
                findings.push(failure(error, code(idOf(item.change)), this.resource, item.change.path));
            }
            // A check that could only have asked for nothing is no loss.
            if (hidden.length === 0 || actionOf(item.change) === "none") continue;
            blocked ??= new Map();
            for (const path of new Set(hidden)) blocked.set(path, [...(blocked.get(path) ?? []), item.change]);
        }
        for (const [path, changes] of blocked ?? []) {
            const mayBlock = changes.some((change) => BLOCKING.includes(ownPolicyOf(change)));
            findings.push(
                gapFinding({
                    kind: "unknown-value",
                    resource: this.resource,
                    path,
                    hidden: changes.map(idOf),
                    mayBlock,
                }),
            );
        }
    }

    private findingOf({ change, findings }: Item, match: Match): Finding {
        const places = match.places.join();
        const made = findings.get(places) ?? [];
        for (const other of made) if (isSameMatch(other.match, match)) return other.finding;
        const doubt = match.doubt ?? (change.kind === "known-bad-release" ? undefined : this.options.doubt);
        const finding = findingFor({ ...match, doubt, change, versions: this.versions }, this.options);
        findings.set(places, [...made, { match, finding }]);
        return finding;
    }
}

function isSameMatch(a: Match, b: Match): boolean {
    return (
        a.doubt?.kind === b.doubt?.kind &&
        a.isHarmless === b.isHarmless &&
        a.isIgnored === b.isIgnored &&
        a.isRead === b.isRead
    );
}
