// Decides which projects are bumped together, and what holds a bump back.
import { BLOCKING } from "../model/policies";
import { Refusal } from "../model/repair";
import type { FileProblem } from "../model/report";
import type { SourceHit } from "../source/checks/hits";
import { isInside } from "../source/projects/files";
import type { Project } from "../source/projects/project";
import type { Workspace } from "../source/projects/workspace";
import { hidesHarm } from "../verdict/status";
import { ACCEPTED } from "./input-repairs";
import { needsRetaining } from "./removal";
import { READ_ONLY, type Repairs, SHARED_FILE, togetherOf } from "./repairs";

/** Projects that have a file in common, directly or through a third, are in one group. */
export function groupsOf(projects: Project[], filesOf: (project: Project) => string[]): Project[][] {
    const groups = new Set<Project[]>();
    const groupOfProject = new Map<Project, Project[]>();
    const firstUser = new Map<string, Project>();
    for (const project of projects) {
        let group = [project];
        groups.add(group);
        groupOfProject.set(project, group);
        for (const file of filesOf(project)) {
            const other = groupOfProject.get(firstUser.get(file) ?? project) ?? group;
            if (!firstUser.has(file)) firstUser.set(file, project);
            if (other === group) continue;
            for (const member of group) groupOfProject.set(member, other);
            other.push(...group);
            groups.delete(group);
            group = other;
        }
    }
    return [...groups];
}

/** `repairs` are of the project with every edit made. After the bump, no later run would see what this one missed. */
export function causesOfHold(repairs: Repairs, workspace: Workspace): FileProblem[] {
    const { project, checked, hits, unreadable, skipped } = repairs.check;
    const ofWorkspace = [...workspace.unreadable, ...workspace.skipped].filter(({ file }) =>
        isInside(file, project.dir),
    );
    const causes = [...unreadable, ...skipped, ...ofWorkspace];
    if (checked?.context.isGuess) causes.push({ file: project.file, reason: "its deployed version is not known" });
    for (const hit of hits) {
        const state = holdingState(hit, repairs);
        if (state) causes.push({ file: hit.at.file, reason: `${hit.finding.id} ${state}` });
    }
    return causes;
}

function holdingState(hit: SourceHit, repairs: Repairs): string | undefined {
    const { finding } = hit;
    const { state, exemption } = repairs.stateOf(hit);
    if (state === "open" && hidesHarm(hit)) return "could hide a break or a replacement";
    if (finding.type === "gap" || finding.action === "none") return undefined;
    if (state === "open") return mustBeFixedFirst(hit, repairs) ? "is open" : undefined;
    // The break is still there, and `fix` has not edited it.
    if (!BLOCKING.includes(finding.policy) || exemption?.onBump) return undefined;
    return state === "disabled"
        ? "is still there, though its policy is disabled"
        : "is exempted, but not with `onBump`";
}

/** What can only be done on the target does not hold the bump, unless it replaces a resource. */
function mustBeFixedFirst(hit: SourceHit, repairs: Repairs): boolean {
    const { finding } = hit;
    const repair = repairs.of(hit);
    if (!(repair instanceof Refusal) || repair === ACCEPTED) return false;
    if (repair === SHARED_FILE || repair === READ_ONLY || togetherOf(hit)) return true;
    if (BLOCKING.includes(finding.policy) && finding.policy !== "breaking-change-on-bump") return true;
    if (finding.type !== "change" || finding.doubt) return false;
    const { change } = finding;
    const losesValue = change.kind === "no-longer-computed" || (change.kind === "default-changed" && !change.newInput);
    return losesValue || change.consequence === "replaces" || needsRetaining(finding);
}
