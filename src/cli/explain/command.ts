import { COVERAGE_KINDS, type CoverageKind } from "../../analysis/coverage";
import { Dataset } from "../../dataset/dataset";
import { DATA_DIR } from "../../dataset/files";
import { PROVIDER } from "../../dataset/format";
import { InputError } from "../../errors";
import { didYouMean, nearest } from "../../nearest";
import type { Block } from "../../report/document";
import { changeDocument, coverageDocument } from "../../report/explanation";
import { render } from "../../report/render";
import { print, terminal } from "../terminal";
import { idsOf, parseId, sightingsOf } from "./find-changes";

export async function explain(typed: string): Promise<void> {
    // A preview shows the id in square brackets.
    const id = typed.trim().replace(/^\[(.*)\]$/, "$1");
    await print(render(documentFor(id, new Dataset(DATA_DIR, true)), "text", terminal()));
}

export function documentFor(id: string, dataset: Dataset): Iterable<Block> {
    const parsed = parseId(id);
    if (parsed && isCoverage(parsed.kind)) return coverageDocument(id, parsed.kind);
    const sightings = parsed ? sightingsOf(dataset, parsed) : [];
    if (sightings.length > 0) return changeDocument(id, sightings);
    const hint = didYouMean(id, candidatesFor(id, dataset), 3) || " An id looks like resource-removed:iap.Brand.";
    throw new InputError(`No finding has the id ${JSON.stringify(id.slice(0, 300))}.${hint}`);
}

function isCoverage(kind: string): kind is CoverageKind {
    return COVERAGE_KINDS.some((known) => known === kind);
}

function candidatesFor(id: string, dataset: Dataset): string[] {
    const [first = "", second] = id.slice(id.indexOf(":") + 1).split(/[.@]/);
    const resources = dataset.sdk.resources();
    const close = [...nearest(first, [PROVIDER], 1), ...nearest(`${first}.${second}`, resources)];
    return [
        ...close.flatMap((resource) => idsOf(dataset, resource)),
        ...COVERAGE_KINDS.map((kind) => `${kind}:${PROVIDER}`),
    ];
}
