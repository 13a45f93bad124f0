// What a pull request needs checked: each bumped program from its old release to its new one.
import { existsSync } from "node:fs";
import path from "node:path";
import { groupBy } from "../../src/model/collections";
import { isBefore, type Versions } from "../../src/model/versions";
import type { Position } from "../../src/source/projects/project";
import { bumpLineOf, isRewritten } from "./bump-line";
import type { ProgramVersions } from "./versions";

export interface Step {
    /** Missing for programs that are not bumped, which start from their own version. */
    from: string | undefined;
    to: string;
    /** By each program's key, the line that bumps it. */
    programs: Map<string, Position | undefined>;
}

export interface Plan {
    steps: Step[];
    /** The folders of programs that the pull request may bump, though that cannot be told. */
    unknown: string[];
    /** Those of them for which the pull request does change what the manifest asks for. */
    changed: string[];
}

/** `target` is for the programs that are not bumped. `root` is the checkout of the pull request. */
export function planChecks(
    base: ProgramVersions[],
    head: ProgramVersions[],
    target: string | undefined,
    root: string,
): Plan {
    const [unknown, changed]: [string[], string[]] = [[], []];
    const stayed = groupBy(base, ({ key }) => key);
    const moved = groupBy(
        base.filter(({ file }) => !existsSync(path.join(root, file))),
        ({ identity }) => identity,
    );
    const wanted = head.flatMap((now): (Omit<Step, "programs"> & { key: string; at?: Position | undefined })[] => {
        const { key, dir, identity } = now;
        const candidates = stayed.get(key) ?? (identity === undefined ? undefined : moved.get(identity)) ?? [];
        for (const old of candidates) {
            const bump = bumpBetween(old, now);
            if (bump) return [{ ...bump, key, at: bumpLineOf(old, now) }];
        }
        const [old] = candidates;
        if (!now.oldest || (old && !old.oldest)) unknown.push(dir);
        if (old && (!old.oldest !== !now.oldest || (!now.oldest && isRewritten(old, now)))) changed.push(dir);
        return target ? [{ from: undefined, to: target, key }] : [];
    });
    const steps = [...groupBy(wanted, ({ from, to }) => `${from} ${to}`).values()].map((same) => ({
        from: same[0].from,
        to: same[0].to,
        programs: new Map(same.map(({ key, at }) => [key, at])),
    }));
    return { steps: steps.sort((a, b) => Number(!a.from) - Number(!b.from)), unknown, changed };
}

/** Either end of a range can move. Where only the lower end does, an older install may still be deployed. */
function bumpBetween(old: ProgramVersions, now: ProgramVersions): Versions | undefined {
    const rose = (before: string | undefined, after: string | undefined): boolean =>
        !!before && !!after && isBefore(before, after);
    const [from, to] = [rose(old.installed, now.newest) ? old.installed : old.oldest, now.newest];
    return from && to && (rose(old.oldest, now.oldest) || rose(old.newest, to)) ? { from, to } : undefined;
}
