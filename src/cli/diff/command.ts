import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Versions } from "../../analysis/finding";
import { resolveVersion } from "../../analysis/settings";
import { Dataset } from "../../dataset/dataset";
import { resourceNameOf, serviceOf } from "../../dataset/format";
import { isBefore } from "../../dataset/version";
import { InputError } from "../../errors";
import { didYouMean } from "../../nearest";
import { type Diff, diffDocument, diffJson } from "../../report/diff-report";
import { render } from "../../report/render";
import { print, terminal } from "../terminal";
import { differencesBetween } from "./differences";
import type { Side } from "./wheels";

interface DiffOptions {
    only?: string[];
    all?: boolean;
    format: "text" | "json" | "markdown";
}

export async function diff(from: string, to: string, { only, format, all = false }: DiffOptions): Promise<void> {
    const dataset = new Dataset();
    const [old, now] = [sideOf(from, "FROM", dataset), sideOf(to, "TO", dataset)];
    const result =
        "version" in old && "version" in now
            ? diffReleases(dataset, { from: old.version, to: now.version }, only)
            : await diffWheels([old, now], dataset, only);
    await print(format === "json" ? diffJson(result) : render(diffDocument(result, all), format, terminal()));
}

function diffReleases(dataset: Dataset, versions: Versions, only: string[] | undefined): Diff {
    checkOrder(versions);
    const measured = dataset.provider.versions.at(-1);
    return {
        ...versions,
        sdkOnly: false,
        measuredUpTo: measured && isBefore(measured, versions.to) ? measured : undefined,
        differences: differencesBetween(dataset, select(dataset.sdk.resources(), only), versions),
    };
}

async function diffWheels(sides: [Side, Side], bundled: Dataset, only: string[] | undefined): Promise<Diff> {
    const { datasetOf }: typeof import("./wheels") = require("./wheels");
    const dir = mkdtempSync(path.join(tmpdir(), "gcp-upgrade-"));
    try {
        const { dataset, versions, labels } = await datasetOf(sides, bundled, dir);
        checkOrder(versions);
        const differences = differencesBetween(dataset, select(dataset.sdk.resources(), only), versions);
        return { ...labels, sdkOnly: true, measuredUpTo: undefined, differences };
    } finally {
        rmSync(dir, { recursive: true, force: true });
    }
}

function sideOf(typed: string, label: string, { sdk }: Dataset): Side {
    if (/\.whl$/i.test(typed)) return { wheel: typed };
    const version = resolveVersion(typed, label, sdk.versions);
    if (sdk.versions.includes(version)) return { version };
    const around = [sdk.floor(version), sdk.versions.find((release) => isBefore(version, release))];
    const nearest = around.filter(Boolean).join(" or ");
    throw new InputError(
        `${label} is ${version}, which is not in the dataset. Did you mean ${nearest}? \`gcp-upgrade versions\` lists the releases, and a local .whl file works too.`,
    );
}

function checkOrder({ from, to }: Versions): void {
    if (isBefore(to, from))
        throw new InputError(`FROM (${from}) is newer than TO (${to}). Give the older release first.`);
}

/** A name is a service, a resource or a type token, in any case. */
function select(resources: string[], only: string[] | undefined): string[] {
    if (!only) return resources;
    const chosen = only.flatMap((typed) => {
        const wanted = (resourceNameOf(typed) ?? typed).toLowerCase().replace(/^gcp\./, "");
        const matches = resources.filter(
            (resource) => resource.toLowerCase() === wanted || serviceOf(resource) === wanted,
        );
        if (matches.length > 0) return matches;
        const hint = didYouMean(typed, new Set([...resources.map(serviceOf), ...resources]), 3);
        throw new InputError(`--only: there is no service or resource ${JSON.stringify(typed)}.${hint}`);
    });
    return [...new Set(chosen)];
}
