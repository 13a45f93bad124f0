// Which release a program is written against, which is deployed, and which it is going to.
import { isBefore } from "../../model/versions";
import type { Settings } from "../../verdict/settings";
import type { Dependencies, EarlierVersion } from "../projects/dependencies";
import type { Project } from "../projects/project";

export interface ProjectVersions {
    version: string | undefined;
    /** The file that gave the version which the check starts from. */
    origin: string | undefined;
    /** Set where `version` is only the start of a range. The project may be on any release up to this one. */
    newest: string | undefined;
    /** Set where the program is ahead of what is deployed. */
    deployedVersion: string | undefined;
    /** Set where only a lock file or git's HEAD says so. */
    earlier: EarlierVersion | undefined;
    target: string;
}

/** `inState` is the oldest release in the project's saved state. */
export function versionsOf(
    project: Project,
    dependencies: Dependencies,
    settings: Settings,
    inState: string | undefined,
): ProjectVersions {
    const asked = dependencies.gcpOf(project);
    const known = inState ?? settings.fromVersion;
    const isRange = !!asked?.version && !asked.exact;
    // Inside a range, the deployed release is a better start than the range's oldest.
    const isNarrowed = isRange && !!known && !isBefore(known, asked.version ?? known);
    const version = isNarrowed ? known : asked?.version;
    const earlier = known ? undefined : dependencies.earlierVersionOf(project);
    // A bare major means the newest release that the project's own registry has, unless the project is past it.
    const listed = settings.targetRange && dependencies.newestIn(project, settings.targetRange);
    return {
        version,
        origin: isNarrowed ? undefined : (earlier ?? asked)?.origin,
        newest: isRange && !isNarrowed ? asked.newest : undefined,
        deployedVersion: inState && (!version || isBefore(inState, version)) ? inState : earlier?.version,
        earlier,
        target: listed && !(version && isBefore(listed, version)) ? listed : settings.target,
    };
}
