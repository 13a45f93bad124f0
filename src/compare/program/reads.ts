// What changes for code that reads a resource's outputs or a function's results.

import type { SdkState } from "../../model/facts";
import { accepts } from "../../model/input-types";
import { parentOf } from "../../model/paths";
import type { ProgramChange } from "../../model/program-change";
import { usualTypeSuffix } from "../../model/program-facts";
import type { Comparison } from "../comparison";

/** An input that another replaces. With `hasOtherMeaning` it is no rename: the new one holds a different value. */
export interface Succession {
    path: string;
    successor?: string | undefined;
    hasOtherMeaning?: boolean;
}

/** Only the topmost removed path is reported. An output is renamed where `successions` says that its input is. */
export function readChanges(
    noun: "output" | "result",
    subject: string,
    sdk: Comparison<SdkState>,
    successions: () => Succession[],
): ProgramChange[] {
    const paths = sdk.changedPaths();
    return paths.flatMap((path): ProgramChange[] => {
        const [before, after, parent] = [sdk.before(path)?.output, sdk.after(path)?.output, parentOf(path)];
        if (!before || (parent !== "" && !sdk.after(parent)?.output)) return [];
        if (after) {
            // Code that handled every old value also handles a narrower type.
            if (accepts(before, after)) return [];
            const { release } = sdk.dateOf(path, (state) => state?.output === after);
            return [{ kind: `${noun}-retyped`, subject, path, release, before, after, fixSince: release }];
        }
        const { release } = sdk.dateOf(path, (state) => !state?.output);
        const differsInPlural = (other: string): boolean =>
            parentOf(other) === parent && !sdk.before(other)?.output && singularOf(other) === singularOf(path);
        const input = successions().find((each) => each.path === path);
        const candidates = [input?.successor, ...paths.filter(differsInPlural)];
        const successor = candidates.find((other) => other && sdk.after(other)?.output);

        const fixSince =
            !successor || sdk.before(successor)?.output
                ? undefined
                : sdk.dateOf(successor, (state) => !!state?.output).release;
        const isRenamed = successor && !(input?.hasOtherMeaning && successor === input.successor);
        if (!isRenamed) return [{ kind: `${noun}-removed`, subject, path, release, before, successor, fixSince }];
        return [
            {
                kind: `${noun}-renamed`,
                subject,
                path,
                release,
                before,
                after: sdk.after(successor)?.output,
                successor,
                fixSince,
            },
        ];
    });
}

/** Pulumi pluralizes a list's name, so a list that becomes an object is usually renamed too. */
function singularOf(path: string): string {
    return usualTypeSuffix(path, "list<object>");
}
