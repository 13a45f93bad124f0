// From which release a fix works, and whether the successor that a source names really exists.

import type { Dataset } from "../dataset/dataset";
import type { Change, Remedy } from "../model/change";
import { familyOf } from "../model/change";
import type { MeasuredState, SdkState } from "../model/facts";
import { isResourceName } from "../model/names";
import { isBefore } from "../model/versions";
import type { Comparison } from "./comparison";
import { arrivalOf } from "./resource-life";

export function remedyFor(
    change: Change,
    dataset: Dataset,
    to: string,
    sdk: Comparison<SdkState>,
    measured: Comparison<MeasuredState>,
): Remedy {
    const remedy = { ...change.remedy, editReplaces: !!measured.before(change.path)?.replaces };
    const waitFor = (release: string): void => {
        if (!remedy.since || isBefore(remedy.since, release)) remedy.since = release;
    };
    // Removing the input today would replace the resource, so the fix has to wait until the provider has dropped it.
    if (familyOf(change.kind) === "input-removed" && remedy.editReplaces && !change.note?.words.fix)
        waitFor(change.release);

    const { successor } = remedy;
    if (!successor || (sdk.before(successor)?.input && sdk.after(successor)?.input)) return remedy;
    const arrival = sdk.after(successor)?.input
        ? sdk.dateOf(successor, (state) => !!state?.input).release
        : isResourceName(successor) && arrivalOf(dataset.sdk, successor, to);
    if (!arrival) return { ...remedy, successor: undefined };
    waitFor(arrival);
    return remedy;
}
