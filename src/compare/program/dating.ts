import { crosses, type Versions } from "../../model/versions";

/** The release within the upgrade since which `holds` has been true. */
export function releaseSince(
    releases: readonly string[],
    { from, to }: Versions,
    holds: (release: string) => boolean,
): string {
    const crossed = releases.filter((release) => crosses(from, to, release));
    return crossed[crossed.findLastIndex((release) => !holds(release)) + 1] ?? to;
}
