// The edits that move a project's manifests to another release, and what is left to do after them.
import { realpathSync } from "node:fs";
import path from "node:path";
import { satisfies } from "semver";
import { distinctBy, groupBy } from "../model/collections";
import type { Install } from "../model/fix-result";
import type { FileProblem } from "../model/report";
import { isBefore, majorOf } from "../model/versions";
import type { Installation, LeastVersions } from "../source/packages/ecosystem";
import { floorOf } from "../source/packages/ranges";
import { type Dependencies, raise } from "../source/projects/dependencies";
import { isInside, readText } from "../source/projects/files";
import type { Project, TextEdit } from "../source/projects/project";
import { applySplices } from "./splice";
import type { Rewrite } from "./write";

export interface VersionEdit {
    /** Every file that gives the project its version, edited or not. Projects that share one must move together. */
    manifests: string[];
    edits: TextEdit[];
    /** Why the version cannot move, even with `edits`. */
    blockers: FileProblem[];
    installs: Install[];
    /** What stays on an older release after the bump. */
    reminders: FileProblem[];
}

/** `edited` holds the new text of source files, some of which are manifests too. The edits' offsets are into that text. */
export function planBump(
    dependencies: Dependencies,
    project: Project,
    to: string,
    least: LeastVersions,
    edited: ReadonlyMap<string, string>,
): VersionEdit {
    const documents = dependencies.documents.with({
        namesIn: () => [],
        read: (file) => (edited.has(file) ? { file, text: edited.get(file) ?? "" } : undefined),
    });
    const bump: VersionEdit = { manifests: [], edits: [], blockers: [], installs: [], reminders: [] };
    // A component inside the project can have a manifest of its own, and its code is edited with the rest.
    const dirs = new Set([project.main, ...(project.runtime === "yaml" ? [] : project.sources.map(path.dirname))]);
    const installations = [...dirs].map((dir) => dependencies.installationAt(dir, project, documents));
    if (!installations.some((each) => each?.declarations.length)) {
        if (project.runtime === "yaml") {
            const reason = `it names no version of gcp. Run \`pulumi plugin install resource gcp ${to}\``;
            bump.reminders.push({ file: project.file, reason });
        } else bump.blockers.push({ file: project.file, reason: `no manifest asks for pulumi-gcp. Add ${to} to one` });
    }
    const seen = new Set<string>();
    for (const installation of installations) {
        const declarations = installation?.declarations.filter(
            ({ source, start }) => !seen.has(`${source.file} ${start}`),
        );
        if (!installation || !declarations?.length) continue;
        for (const { source, start } of declarations) seen.add(`${source.file} ${start}`);
        raiseAll({ ...installation, declarations }, to, project, dependencies, bump);
        bump.reminders.push(...dependentsLeftBehind(installation, to));
    }
    for (const { subject, least: needed, at, edits } of dependencies.conflictsOf(project, least, documents)) {
        bump.edits.push(...edits);
        if (edits.length === 0)
            bump.blockers.push({ file: at.file, reason: `pulumi-gcp ${to} needs ${subject} ${needed} or later` });
    }
    const newest = dependencies.newestIn(project, `${majorOf(to)}.x`);
    if (newest && isBefore(newest, to) && dependencies.releases.includes(to)) {
        const reason = `its registry had no pulumi-gcp ${to} when the data was made. The newest there was ${newest}`;
        bump.blockers.push({ file: bump.manifests[0] ?? project.file, reason });
    }
    bump.reminders.push(...filesLeftBehind(project, to, bump.manifests, dependencies));
    return bump;
}

function raiseAll(
    { declarations, locked, install }: Installation,
    to: string,
    project: Project,
    dependencies: Dependencies,
    bump: VersionEdit,
): void {
    let needsInstall = false;
    const ranges: string[] = [];
    for (const declaration of declarations) {
        const file = realpathSync.native(declaration.source.file);
        if (!bump.manifests.includes(file)) bump.manifests.push(file);
        if (!isBefore(floorOf(declaration.range) ?? "0.0.0", to)) {
            needsInstall ||= !!locked && isBefore(locked.versions[0], to);
            ranges.push(declaration.range ?? to);
            continue;
        }
        const raised = raise(declaration, to, project);
        if (typeof raised === "string") {
            bump.blockers.push({ file, reason: `${raised}. Move pulumi-gcp to ${to} yourself` });
            continue;
        }
        bump.edits.push(raised.edit);
        ranges.push(raised.range ?? to);
        needsInstall = true;
    }
    const newest = dependencies.newestIn(project, ...new Set(ranges));
    if (needsInstall) bump.installs.push({ ...install, newest: newest && isBefore(to, newest) ? newest : undefined });
}

/** Where a lock file gives no range, a package is taken to allow the major version that is locked. */
function dependentsLeftBehind({ dependents = [], locked }: Installation, to: string): FileProblem[] {
    return dependents.flatMap(({ name, file, range }) => {
        if (range ? satisfies(to, range) : !locked || majorOf(locked.versions[0]) === majorOf(to)) return [];
        const floor = floorOf(range);
        if (floor && isBefore(to, floor)) return [];
        const reason = range
            ? `${name} asks for pulumi-gcp ${range.replaceAll("-0", "")}, which leaves out ${to}. Update it too`
            : `${name} also uses pulumi-gcp. Check that it allows ${to}`;
        return [{ file, reason }];
    });
}

/** Those of the project, and those that serve it from above. Another program's files wait for that program's bump. */
function filesLeftBehind(project: Project, to: string, manifests: string[], dependencies: Dependencies): FileProblem[] {
    return dependencies
        .versionMentionsIn(project.root)
        .filter(({ file, major, projectDir, packageDir, isManifest }) => {
            const isShared = !projectDir && !isManifest && isInside(project.dir, packageDir);
            const isOwn = isShared || projectDir === project.dir || (project.isLibrary && packageDir === project.dir);
            return isOwn && major < majorOf(to) && !manifests.includes(file);
        })
        .map(({ file, line, major }) => ({
            file,
            reason: `line ${line} still names pulumi-gcp ${major}. Update or regenerate it`,
        }));
}

/** One for each file. Its `before` is the text on disk, and its `after` includes what `edited` has for it. */
export function bumpRewrites(bumps: VersionEdit[], edited: ReadonlyMap<string, string>): Rewrite[] {
    // The projects of a workspace ask for the same edit.
    const distinct = distinctBy(
        bumps.flatMap(({ edits }) => edits),
        ({ file, start }) => `${file} ${start}`,
    );
    return [...groupBy(distinct, ({ file }) => file)].map(([file, edits]) => {
        const { text: before = "", encoding } = readText(file) ?? {};
        const after = applySplices(edited.get(file) ?? before, edits);
        return { file, before, after, ...(encoding && encoding !== "utf16be" && { encoding }) };
    });
}
