import { GAP_KINDS } from "../../rules/gaps";
import { idsOf, occurrencesOf } from "../compare/occurrences";
import type { Dataset } from "../dataset/dataset";
import { StoredDataset } from "../dataset/dataset";
import { DATA_DIR } from "../dataset/files";
import { InputError } from "../model/errors";
import type { GapKind } from "../model/gap";
import { parseId } from "../model/ids";
import { PROVIDER } from "../model/names";
import { didYouMean, nearest } from "../model/nearest";
import type { Block } from "../report/document";
import { changeDocument, coverageDocument } from "../report/explanation";
import { render } from "../report/render";
import { print, terminal } from "./terminal";

export async function explain(typed: string): Promise<void> {
    // A preview shows the id in square brackets.
    const id = typed.trim().replace(/^\[(.*)\]$/, "$1");
    await print(render(documentFor(id, new StoredDataset(DATA_DIR, true)), "text", terminal()));
}

export function documentFor(id: string, dataset: Dataset): Iterable<Block> {
    const parsed = parseId(id);
    if (parsed && isCoverage(parsed.kind)) return coverageDocument(parsed, parsed.kind);
    const occurrences = parsed ? occurrencesOf(dataset, parsed) : [];
    if (occurrences.length > 0) return changeDocument(id, occurrences);
    const hint = didYouMean(id, candidatesFor(id, dataset), 3) || " An id looks like resource-removed:iap.Brand.";
    throw new InputError(`No finding has the id ${JSON.stringify(id.slice(0, 300))}.${hint}`);
}

function isCoverage(kind: string): kind is GapKind {
    return GAP_KINDS.some((known) => known === kind);
}

function candidatesFor(id: string, dataset: Dataset): string[] {
    const [first = "", second] = id.slice(id.indexOf(":") + 1).split(/[.@]/);
    const resources = dataset.sdk.resources();
    const close = [...nearest(first, [PROVIDER], 1), ...nearest(`${first}.${second}`, resources)];
    return [
        ...close.flatMap((resource) => idsOf(dataset, resource)),
        ...GAP_KINDS.map((kind) => `${kind}:${PROVIDER}`),
    ];
}
