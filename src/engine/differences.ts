// Everything that differs between two releases, by resource.

import { findingFor, outputFinding } from "../../rules/classify";
import { outputPhrase } from "../../rules/phrases";
import { summaryOf } from "../../rules/wording";
import { changesBetween } from "../compare/changes";
import { Comparison } from "../compare/comparison";
import { outputChanges } from "../compare/output-changes";
import { exists, followResource } from "../compare/resource-life";
import type { Dataset } from "../dataset/dataset";
import type { Change, ChangeKind, OutputChange } from "../model/change";
import type { Difference } from "../model/difference";
import { CONSEQUENCES } from "../model/difference";
import type { SdkState } from "../model/facts";
import { accepts } from "../model/input-types";
import { parentOf } from "../model/paths";
import type { Versions } from "../model/versions";
import { crosses } from "../model/versions";

const TOLD_BY: Record<OutputChange["kind"], ChangeKind[]> = {
    "output-removed": ["input-removed", "input-renamed"],
    "output-retyped": ["type-changed", "shape-changed"],
    "output-no-longer-secret": [],
};

export function differencesBetween(dataset: Dataset, resources: string[], versions: Versions): Difference[] {
    const order = ({ consequence }: Difference): number => CONSEQUENCES.indexOf(consequence);
    return resources
        .toSorted()
        .flatMap((resource) => differencesOf(dataset, resource, versions).sort((a, b) => order(a) - order(b)));
}

function differencesOf(dataset: Dataset, resource: string, versions: Versions): Difference[] {
    const { from, to } = versions;
    const upgrade = followResource(dataset.sdk, resource, from, to)?.upgrade;
    // A renamed resource is listed under its old name.
    if (!upgrade || (upgrade.oldName !== resource && !exists(dataset.sdk, upgrade.oldName, to))) return [];
    const sdk = new Comparison(dataset.sdk, { ...upgrade, oldName: resource });
    const differences: Difference[] = [];
    const add = (consequence: Difference["consequence"], kind: string, path: string, release: string, what: string) =>
        differences.push({ resource, path, kind, consequence, release, summary: `${what} in ${release}.` });
    const since = (path: string, key: keyof SdkState, isThere = true): string =>
        sdk.dateOf(path, (state) => !!state?.[key] === isThere).release;

    if (!exists(dataset.sdk, resource, from)) {
        if (exists(dataset.sdk, resource, to))
            add("addition", "resource-added", "", since("", "token"), "The resource is new");
        return differences;
    }
    const changes = changesBetween(dataset, resource, from, to) ?? [];
    for (const change of changes) {
        // A bug that both releases have is no difference.
        if (change.kind !== "known-bad-release" || crosses(from, to, change.release))
            differences.push(fromChange(change, versions));
    }
    if (!sdk.after("")?.token) return differences;

    const renamed = `It is renamed to \`${upgrade.newName}\`, with an alias that keeps the live resource,`;
    if (upgrade.newName !== resource) add("rename", "resource-renamed", "", since("", "token"), renamed);
    if (sdk.before("")?.importable && !sdk.after("")?.importable)
        add(
            "import",
            "import-removed",
            "",
            since("", "importable", false),
            "Its docs stop describing how to import it",
        );
    for (const change of outputChanges(sdk)) {
        const { kind, path, release } = change;
        // An output that goes or changes together with its input is one difference.
        const isTold = changes.some((other) => other.path === path && TOLD_BY[kind].includes(other.kind));
        if (isTold) continue;
        // An output that only narrows gives its readers nothing that they cannot take, so it raises no finding.
        const narrows = change.before && change.after && accepts(change.before, change.after);
        const { id, action } = outputFinding(resource, change);
        const summary = `The output \`${path}\` ${outputPhrase(change)} in ${release}.`;
        differences.push({
            resource,
            path,
            kind,
            consequence: "output",
            release,
            summary,
            ...(!narrows && { id, action }),
        });
    }
    for (const path of sdk.changedPaths()) {
        const parent = parentOf(path);
        const side = (["input", "output"] as const).find(
            (key) => sdk.after(path)?.[key] && !sdk.before(path)?.[key] && (parent === "" || sdk.before(parent)?.[key]),
        );
        if (side) add("addition", `${side}-added`, path, since(path, side), `The ${side} \`${path}\` is new`);
    }
    return differences;
}

function fromChange(change: Change, versions: Versions): Difference {
    const { resource, path, kind, release, evidence, doubt } = change;
    const { id, policy, action } = findingFor({ change, versions, doubt, places: [] });
    return {
        resource,
        path,
        kind,
        consequence: policy as Difference["consequence"],
        release,
        summary: summaryOf(change, versions),
        id,
        action,
        certain: !doubt,
        undated: doubt?.kind === "undated" || undefined,
        evidence,
        before: "before" in change ? change.before : undefined,
        after: "after" in change ? change.after : undefined,
    };
}
