// The resource option `ignoreChanges`, whose entries are property paths such as `rules[*].action` or `labels["a.b"]`.
import { keysOfPlace } from "../model/paths";

/** Whether all of the value at `place` is ignored, or only something inside it. */
export function ignoredPart(ignoreChanges: readonly string[], place: string): "all" | "some" | undefined {
    if (ignoreChanges.length === 0) return undefined;
    const keys = keysOfPlace(place);
    const overlapping = ignoreChanges
        .map(keysOfPlace)
        .filter((ignored) => ignored.length > 0 && keys.length > 0)
        .filter((ignored) => ignored.slice(0, keys.length).every((key, at) => key === "*" || key === keys[at]));
    if (overlapping.length === 0) return undefined;
    return overlapping.some((ignored) => ignored.length <= keys.length) ? "all" : "some";
}
