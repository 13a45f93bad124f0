import { outputFinding } from "../../rules/classify";
import { GAP_KINDS } from "../../rules/gaps";
import { idsOf, occurrencesOf, outputHistoryOf } from "../compare/occurrences";
import { ProgramFacts } from "../compare/program/facts";
import { programOccurrences } from "../compare/program/survey";
import type { Dataset } from "../dataset/dataset";
import { StoredDataset } from "../dataset/dataset";
import type { Table } from "../dataset/table";
import { InputError } from "../model/errors";
import type { SdkState } from "../model/facts";
import type { GapKind } from "../model/gap";
import { parseId } from "../model/ids";
import { PROVIDER } from "../model/names";
import { didYouMean, nearest } from "../model/nearest";
import { programIdOf } from "../model/program-change";
import type { Block } from "../report/document";
import { changeDocument, coverageDocument, programChangeDocument, rehearsalDocument } from "../report/explanation";
import { render } from "../report/render";
import { print, terminal } from "./terminal";

export async function explain(typed: string): Promise<void> {
    // A preview shows the id in square brackets.
    const id = typed.trim().replace(/^\[(.*)\]$/, "$1");
    await print(render(documentFor(id, new StoredDataset()), "text", terminal()));
}

export function documentFor(id: string, dataset: Dataset, facts = new ProgramFacts(dataset)): Iterable<Block> {
    const parsed = parseId(id);
    if (parsed && isCoverage(parsed.kind)) return coverageDocument(parsed, parsed.kind);
    if (parsed?.kind === "plugin-replaces" || parsed?.kind === "plugin-rejects")
        return rehearsalDocument(parsed, parsed.kind);
    const occurrences = parsed ? occurrencesOf(dataset, parsed) : [];
    if (occurrences.length > 0) return changeDocument(id, occurrences);

    const [module = "", member] = id.slice(id.indexOf(":") + 1).split(/[.@]/);
    const closeIn = (table: Table<SdkState> | undefined): string[] =>
        nearest(`${module}.${member}`, table?.resources() ?? []);
    const resources = [...nearest(module, [PROVIDER], 1), ...closeIn(dataset.sdk)];
    const inSource = programOccurrences(facts, [...resources, ...closeIn(facts.tables.functions)], [module]);
    const meant = inSource.filter(({ change }) => programIdOf(change) === id);
    const outputs = resources.flatMap((resource) =>
        outputHistoryOf(dataset, resource).map((output) => outputFinding(resource, output)),
    );
    const inScans = outputs.filter((finding) => finding.id === id);
    if (meant.length + inScans.length > 0) return programChangeDocument(id, meant, inScans);

    const candidates = new Set([
        ...resources.flatMap((resource) => idsOf(dataset, resource)),
        ...inSource.map(({ change }) => programIdOf(change)),
        ...outputs.map((finding) => finding.id),
        ...GAP_KINDS.map((kind) => `${kind}:${PROVIDER}`),
    ]);
    const hint = didYouMean(id, candidates, 3) || " An id looks like resource-removed:iap.Brand.";
    const gaps = facts.gaps(dataset.sdk.versions.at(-1) ?? "0.0.0").map((sentence) => ` ${sentence}`);
    throw new InputError(`No finding has the id ${JSON.stringify(id.slice(0, 300))}.${hint}${gaps.join("")}`);
}

function isCoverage(kind: string): kind is GapKind {
    return GAP_KINDS.some((known) => known === kind);
}
