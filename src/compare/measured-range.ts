import type { Dataset } from "../dataset/dataset";
import { isBefore } from "../model/versions";

/**
 * The last release before `target` whose provider was measured, if `target` is past every measured release of its
 * major line. Changes to defaults, validation and replacement after it are unknown, even where data/sdk has the types.
 */
export function measuredUpTo({ provider }: Dataset, target: string): string | undefined {
    const measured = provider.enclosing(target);
    return measured && isBefore(measured, target) && !provider.equivalentRelease(target) ? measured : undefined;
}
