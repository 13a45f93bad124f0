// Everything that differs between two releases, by resource.
import { policyOf, type Versions, wordsOf } from "../../analysis/finding";
import { type Change, type Evidence, idOf } from "../../dataset/change";
import { changesBetween } from "../../dataset/changes";
import { Comparison, mayComeLater, mayHaveCome } from "../../dataset/comparison";
import type { Dataset } from "../../dataset/dataset";
import { parentOf, type SdkState } from "../../dataset/format";
import { POLICIES } from "../../dataset/kinds";
import { exists, trace } from "../../dataset/resource-life";
import { crosses } from "../../dataset/version";
import { changePhrase } from "../../report/change-phrase";
import { outputPhrase } from "../../report/sentences";
import { outputChanges } from "../output-changes";

/** Worst first: the policies, then what raises no finding. */
export const CONSEQUENCES = [
    ...POLICIES.filter((policy) => policy !== "coverage"),
    "output",
    "import",
    "rename",
    "addition",
] as const;

export interface Difference {
    resource: string;
    /** "" for the whole resource. */
    path: string;
    kind: string;
    consequence: (typeof CONSEQUENCES)[number];
    release: string;
    /** A sentence. */
    summary: string;
    /** The rest is there only for a change that can raise a finding. */
    id?: string;
    certain?: boolean;
    /** The source that shows it skips releases, so it can lie just outside this upgrade. */
    undated?: boolean;
    evidence?: Evidence[];
    before?: Change["before"];
    after?: Change["after"];
}

export function differencesBetween(dataset: Dataset, resources: string[], versions: Versions): Difference[] {
    const order = ({ consequence }: Difference): number => CONSEQUENCES.indexOf(consequence);
    return resources
        .toSorted()
        .flatMap((resource) => differencesOf(dataset, resource, versions).sort((a, b) => order(a) - order(b)));
}

function differencesOf(dataset: Dataset, resource: string, versions: Versions): Difference[] {
    const { from, to } = versions;
    const upgrade = trace(dataset.sdk, resource, from, to)?.upgrade;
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
    ): void => {
        differences.push({ resource, path, kind, consequence, release, summary: `${what} in ${release}.` });
    };
    const since = (path: string, holds: (state: SdkState | undefined) => boolean): string =>
        sdk.landing(path, holds).release;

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
    for (const change of changesBetween(dataset, resource, from, to) ?? []) {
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
        const family = kind === "output-removed" ? /^input-(removed|renamed)$/ : /^(type|shape)-changed$/;
        const isTold =
            kind !== "output-no-longer-secret" &&
            differences.some((other) => other.path === path && family.test(other.kind));
        if (!isTold) add("output", kind, path, release, `The output \`${path}\` ${outputPhrase(change)}`);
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
    const { resource, path, kind, release, evidence, before, after, doubt } = change;
    return {
        resource,
        path,
        kind,
        consequence: policyOf(change, versions, !doubt) as Difference["consequence"],
        release,
        summary: changePhrase(change) ?? wordsOf(change, versions).change,
        id: idOf(change),
        certain: !doubt,
        undated: doubt === mayComeLater(versions.to) || doubt === mayHaveCome(versions.from) || undefined,
        evidence,
        before,
        after,
    };
}
