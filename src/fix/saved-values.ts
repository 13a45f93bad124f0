// What saved state says about the value of an input that the program leaves unset.
import type { Change } from "../model/change";
import type { Scalar } from "../model/facts";
import { keysOfPlace, leafOf } from "../model/paths";
import type { SavedResource } from "../model/use";
import { fieldOf, valueAt } from "../model/values";
import type { Context } from "../source/checks/context";

/** Inputs whose values are Google's own names, and so are never secret. */
const PUBLIC_NAMES: Record<string, RegExp> = {
    location: /^[a-z]+-[a-z]+\d+$/,
    eventType: /^google\.(cloud|firebase)(\.[a-zA-Z\d]+)+$/,
};

/** What each saved resource's outputs hold at a place. A secret stays in its wrapper, and so equals nothing. */
export function savedValuesAt(saved: SavedResource[], place: string): unknown[] {
    return saved.map(({ outputs }) => valueAt(outputs, ...keysOfPlace(place)));
}

/**
 * The one value that every stack holds at a place. It ends up in the source and in a patch, so it must be a number, a
 * boolean, a word that the dataset knows for this input, or one of Google's own names.
 */
export function settledValue(
    saved: SavedResource[],
    place: string,
    change: Change,
    { state, dataset }: Context,
): Scalar | undefined {
    if (saved.length === 0) return undefined;
    const [value, ...others] = savedValuesAt(saved, place);
    if (state.missing.length > 0 || others.some((other) => other !== value)) return undefined;
    // A list that the provider keeps as a set can be saved in another order.
    if (place.includes("[") && !isSameInEveryItem(saved, change.path, value)) return undefined;
    if (typeof value === "number" || typeof value === "boolean") return value;
    const measured = dataset.provider.history(change.resource)?.get(change.path) ?? [];
    const words = measured.flatMap(([, each]) => [each?.default, ...(each?.allowed ?? [])]);
    if (change.kind === "default-changed") words.push(change.before, change.after);
    if (typeof value !== "string" || value === "") return undefined;
    return words.includes(value) || PUBLIC_NAMES[leafOf(change.path)]?.test(value) ? value : undefined;
}

function isSameInEveryItem(saved: SavedResource[], path: string, value: unknown): boolean {
    const step = (values: unknown[], key: string): unknown[] => values.flatMap((each) => [fieldOf(each, key)].flat());
    return saved.every((resource) =>
        path
            .split(".")
            .reduce(step, [resource.outputs])
            .every((each) => each === value),
    );
}
