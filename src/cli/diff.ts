import { measuredUpTo } from "../compare/measured-range";
import { ProgramFacts } from "../compare/program/facts";
import type { Dataset } from "../dataset/dataset";
import { StoredDataset } from "../dataset/dataset";
import { differencesBetween } from "../engine/differences";
import { programDifferencesBetween } from "../engine/program-differences";
import { InputError } from "../model/errors";
import { resourceNameOf, serviceOf } from "../model/names";
import { didYouMean } from "../model/nearest";
import { isFunctionName } from "../model/program-facts";
import type { Versions } from "../model/versions";
import { isBefore } from "../model/versions";
import { type Diff, diffDocument, diffJson } from "../report/diff-report";
import { render } from "../report/render";
import { resolveVersion } from "../verdict/settings";
import type { ReleaseSource } from "./diff-wheels";
import { print, terminal } from "./terminal";

interface DiffOptions {
    only?: string[];
    all?: boolean;
    format: "text" | "json" | "markdown";
}

export async function diff(from: string, to: string, { only, format, all = false }: DiffOptions): Promise<void> {
    const dataset = new StoredDataset();
    const [old, now] = [sourceOf(from, "FROM", dataset), sourceOf(to, "TO", dataset)];
    const result =
        "version" in old && "version" in now
            ? diffReleases(dataset, { from: old.version, to: now.version }, only)
            : await diffWheels([old, now], dataset, only);
    await print(format === "json" ? diffJson(result) : render(diffDocument(result, all), format, terminal()));
}

function diffReleases(dataset: Dataset, versions: Versions, only: string[] | undefined): Diff {
    return {
        ...versions,
        sdkOnly: false,
        measuredUpTo: measuredUpTo(dataset, versions.to),
        ...compare(dataset, new ProgramFacts(dataset), versions, only),
    };
}

async function diffWheels(
    sources: [ReleaseSource, ReleaseSource],
    bundled: Dataset,
    only: string[] | undefined,
): Promise<Diff> {
    const { datasetOf }: typeof import("./diff-wheels") = require("./diff-wheels");
    const { dataset, tables, versions, labels } = await datasetOf(sources, new ProgramFacts(bundled).tables);
    return {
        ...labels,
        sdkOnly: true,
        measuredUpTo: undefined,
        ...compare(dataset, new ProgramFacts(dataset, tables), versions, only),
    };
}

function compare(
    dataset: Dataset,
    facts: ProgramFacts,
    versions: Versions,
    only: string[] | undefined,
): Pick<Diff, "notCompared" | "differences" | "program"> {
    checkOrder(versions);
    const subjects = select([...dataset.sdk.resources(), ...(facts.tables.functions?.resources() ?? [])], only);
    return {
        notCompared: facts.gaps(versions.to),
        differences: differencesBetween(
            dataset,
            subjects.filter((subject) => !isFunctionName(subject)),
            versions,
        ),
        program: programDifferencesBetween(facts, subjects, versions, !only),
    };
}

function sourceOf(typed: string, label: string, { sdk }: Dataset): ReleaseSource {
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

/** A name is a service, a resource, a function or a token, in any case. */
function select(resources: string[], only: string[] | undefined): string[] {
    if (!only) return resources;
    const folded = (name: string): string => name.toLowerCase().replace(/^(?:gcp|index)\./, "");
    const chosen = only.flatMap((typed) => {
        const wanted = folded(resourceNameOf(typed) ?? typed);
        const matches = resources.filter((resource) => folded(resource) === wanted || serviceOf(resource) === wanted);
        if (matches.length > 0) return matches;
        const hint = didYouMean(typed, new Set([...resources.map(serviceOf), ...resources]), 3);
        throw new InputError(`--only: there is no service, resource or function ${JSON.stringify(typed)}.${hint}`);
    });
    return [...new Set(chosen)];
}
