import type { OutputChange } from "../model/change";
import type { SdkState } from "../model/facts";
import { parentOf } from "../model/paths";
import type { Comparison } from "./comparison";

/** What changes for a program that reads the resource. Only the topmost path that goes is a change. */
export function outputChanges(sdk: Comparison<SdkState>): OutputChange[] {
    if (!sdk.before("")?.token || !sdk.after("")?.token) return [];
    return sdk.changedPaths().flatMap((path): OutputChange[] => {
        const [old, now] = [sdk.before(path), sdk.after(path)];
        const [before, after, parent] = [old?.output, now?.output, parentOf(path)];
        if (!before || (parent !== "" && !sdk.after(parent)?.output)) return [];
        const since = (holds: (state: SdkState | undefined) => boolean): string => sdk.dateOf(path, holds).release;
        if (!after) return [{ kind: "output-removed", path, release: since((state) => !state?.output) }];
        const changes: OutputChange[] = [];
        if (before !== after) {
            const release = since((state) => state?.output === after);
            changes.push({ kind: "output-retyped", path, release, before, after });
        }
        if (old?.secret && !now?.secret) {
            changes.push({ kind: "output-no-longer-secret", path, release: since((state) => !state?.secret) });
        }
        return changes;
    });
}
