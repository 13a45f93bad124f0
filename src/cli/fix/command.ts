import { fixingFor } from "../../fix/repairs";
import { Upgrade } from "../../fix/upgrade";
import { replaceFile, unifiedDiff } from "../../fix/write";
import { InputError } from "../../model/errors";
import type { FileProblem } from "../../model/program-result";
import { fixDocument } from "../../report/program/fix-document";
import { render } from "../../report/render";
import { exitCodeOf } from "../../verdict/status";
import { type ProgramFlags, prepare } from "../check/prepare";
import { warnOfUnread } from "../output";
import { print, terminal } from "../terminal";

export interface FixOptions extends ProgramFlags {
    bump?: boolean;
    dryRun?: boolean;
    all?: boolean;
}

export async function fix(given: string[], options: FixOptions): Promise<number> {
    const { bump: isBump = false, dryRun: isDryRun = false, all = false } = options;
    const { checker, verdict, config, projects, folders } = await prepare(given, options);
    const upgrade = new Upgrade(checker, config, isBump);
    for (const project of projects) {
        const check = await upgrade.plan(project);
        verdict.add(check, fixingFor(check, checker.workspace, config));
    }

    const unwritten: FileProblem[] = [];
    const rewrites = upgrade.rewrites((file, reason) => unwritten.push({ file, reason }));
    for (const rewrite of isDryRun ? [] : rewrites) {
        try {
            // With the version bumped, a second run would no longer see what the first could not write.
            if (rewrite.isManifest && unwritten.length > 0)
                throw new InputError("another file could not be written first");
            replaceFile(rewrite, folders);
        } catch (error) {
            if (!(error instanceof InputError)) throw error;
            unwritten.push({ file: rewrite.file, reason: error.message });
        }
    }
    const after = verdict.finish(unwritten);
    const isWritten = (file: string): boolean => !unwritten.some((problem) => problem.file === file);
    const changedFiles = rewrites.map(({ file }) => file).filter(isWritten);
    const fixed = upgrade.fixed.filter(({ file }) => isWritten(file));
    const installs = unwritten.length > 0 ? [] : upgrade.versions.installs;
    const summary = fixDocument(
        { after, isBump, isDryRun, fixed, changedFiles, installs, left: upgrade.versions.left },
        all,
    );
    warnOfUnread(after);
    // Standard output holds the patch alone, so that it can be piped into `git apply`.
    if (isDryRun) {
        await print(rewrites.map(unifiedDiff));
        process.stderr.write([...render(summary, "text", { colour: false })].join(""));
    } else await print(render(summary, "text", terminal()));
    return exitCodeOf(after);
}
