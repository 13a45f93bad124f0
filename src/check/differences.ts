// Everything that differs between two releases, by resource.

import { policyOf } from "../../rules/classify";
import { outputPhrase } from "../../rules/phrases";
import { summaryOf } from "../../rules/wording";
import { changesBetween } from "../compare/changes";
import { Comparison } from "../compare/comparison";
import { outputChanges } from "../compare/output-changes";
import type { ProgramFacts } from "../compare/program";
import { exists, followResource } from "../compare/resource-life";
import type { Dataset } from "../dataset/dataset";
import type { Change, ChangeKind, OutputChange } from "../model/change";
import type { Difference } from "../model/difference";
import { CONSEQUENCES } from "../model/difference";
import type { SdkState } from "../model/facts";
import { idOf } from "../model/ids";
import { parentOf } from "../model/paths";
import { programIdOf } from "../model/program-change";
import type { Versions } from "../model/versions";
import { crosses } from "../model/versions";

const TOLD_BY: Record<OutputChange["kind"], ChangeKind[]> = {
    "output-removed": ["input-removed", "input-renamed"],
    "output-retyped": ["type-changed", "shape-changed"],
    "output-no-longer-secret": [],
};

export function differencesBetween(
    dataset: Dataset,
    facts: ProgramFacts,
    resources: string[],
    versions: Versions,
): Difference[] {
    const order = ({ consequence }: Difference): number => CONSEQUENCES.indexOf(consequence);
    return resources
        .toSorted()
        .flatMap((resource) => differencesOf(dataset, facts, resource, versions).sort((a, b) => order(a) - order(b)));
}

function differencesOf(dataset: Dataset, facts: ProgramFacts, resource: string, versions: Versions): Difference[] {
    const { from, to } = versions;
    const upgrade = followResource(dataset.sdk, resource, from, to)?.upgrade;
    // A renamed resource is listed under its old name.
    if (!upgrade || (upgrade.oldName !== resource && !exists(dataset.sdk, upgrade.oldName, to))) return [];
    const sdk = new Comparison(dataset.sdk, { ...upgrade, oldName: resource });
    const differences: Difference[] = [];
    const add = (
        consequence: Difference["consequence"],
        kind: string,
        path: string,
        release: string,
        what: string,
        id?: string,
    ): void => {
        differences.push({
            resource,
            path,
            kind,
            consequence,
            release,
            summary: `${what} in ${release}.`,
            ...(id && { id }),
        });
    };
    const since = (path: string, holds: (state: SdkState | undefined) => boolean): string =>
        sdk.dateOf(path, holds).release;

    if (!exists(dataset.sdk, resource, from)) {
        if (exists(dataset.sdk, resource, to))
            add(
                "addition",
                "resource-added",
                "",
                since("", (state) => !!state?.token),
                "The resource is new",
            );
        return differences;
    }
    const changes = changesBetween(dataset, resource, from, to) ?? [];
    for (const change of changes) {
        // A bug that both releases have is no difference.
        if (change.kind !== "known-bad-release" || crosses(from, to, change.release))
            differences.push(fromChange(change, versions));
    }
    if (!sdk.after("")?.token) return differences;

    if (upgrade.newName !== resource) {
        add(
            "rename",
            "resource-renamed",
            "",
            since("", (state) => !!state?.token),
            `It is renamed to \`${upgrade.newName}\`, with an alias that keeps the live resource,`,
        );
    }
    if (sdk.before("")?.importable && !sdk.after("")?.importable) {
        add(
            "import",
            "import-removed",
            "",
            since("", (state) => !state?.importable),
            "Its docs stop describing how to import it",
        );
    }
    for (const change of outputChanges(sdk)) {
        const { kind, path, release } = change;
        // An output that goes or changes together with its input is one difference.
        const isTold = changes.some((other) => other.path === path && TOLD_BY[kind].includes(other.kind));
        if (isTold) continue;
        const read =
            kind === "output-no-longer-secret"
                ? undefined
                : facts.changesOf(resource, from, to).find((other) => other.path === path);
        add("output", kind, path, release, `The output \`${path}\` ${outputPhrase(change)}`, read && programIdOf(read));
    }
    for (const path of sdk.changedPaths()) {
        const parent = parentOf(path);
        const side = (["input", "output"] as const).find(
            (key) => sdk.after(path)?.[key] && !sdk.before(path)?.[key] && (parent === "" || sdk.before(parent)?.[key]),
        );
        if (side)
            add(
                "addition",
                `${side}-added`,
                path,
                since(path, (state) => !!state?.[side]),
                `The ${side} \`${path}\` is new`,
            );
    }
    return differences;
}

function fromChange(change: Change, versions: Versions): Difference {
    const { resource, path, kind, release, evidence, doubt } = change;
    return {
        resource,
        path,
        kind,
        consequence: policyOf(change, versions, !doubt) as Difference["consequence"],
        release,
        summary: summaryOf(change, versions),
        id: idOf(change),
        certain: !doubt,
        undated: doubt?.kind === "undated" || undefined,
        evidence,
        before: "before" in change ? change.before : undefined,
        after: "after" in change ? change.after : undefined,
    };
}
