// What a pull request needs checked: each bumped project from its old release to its new one.
import { groupBy } from "../../src/model/collections";
import { isBefore } from "../../src/model/versions";
import type { ProjectVersions } from "./versions";

export interface Step {
    /** Missing for projects that are not bumped, which start from their own version. */
    from: string | undefined;
    to: string;
    dirs: string[];
}

export interface Plan {
    steps: Step[];
    /** The pull request may bump these, and that cannot be told. */
    unknown: string[];
    /** Those of them whose version could be read on one side, so that the pull request did change it. */
    changed: string[];
}

/** `target` is for the projects that are not bumped. */
export function planChecks(base: ProjectVersions, head: ProjectVersions, target: string | undefined): Plan {
    const [unknown, changed]: [string[], string[]] = [[], []];
    const wanted = [...head].flatMap(([dir, version]): (Omit<Step, "dirs"> & { dir: string })[] => {
        const old = base.get(dir);
        if (old && version && isBefore(old, version)) return [{ dir, from: old, to: version }];
        if (old === null || version === null) unknown.push(dir);
        if ((old === null && version) || (old && version === null)) changed.push(dir);
        return target ? [{ dir, from: undefined, to: target }] : [];
    });
    const steps = [...groupBy(wanted, ({ from, to }) => `${from} ${to}`).values()].map((same) => ({
        from: same[0].from,
        to: same[0].to,
        dirs: same.map(({ dir }) => dir),
    }));
    return { steps: steps.sort((a, b) => Number(!a.from) - Number(!b.from)), unknown, changed };
}
