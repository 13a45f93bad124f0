import { repositoryRoot } from "../../files/repository";
import { patchOf } from "../../fix/diff";
import { planFix } from "../../fix/upgrade";
import { replaceFile, whyNotWritable } from "../../fix/write";
import { InputError } from "../../model/errors";
import type { FixPlan } from "../../model/fix-result";
import type { FileProblem } from "../../model/report";
import { fixDocument } from "../../report/program/fix-document";
import { shellCommand } from "../../report/program/shell";
import { render } from "../../report/render";
import { exitCodeOf } from "../../verdict/status";
import { type ProgramFlags, prepare } from "../check/prepare";
import { warnOfUnread } from "../output";
import { print, terminal } from "../terminal";

export interface FixOptions extends ProgramFlags {
    bump?: boolean;
    force?: boolean;
    decide?: string[];
    dryRun?: boolean;
    all?: boolean;
}

type PlannedFix = Awaited<ReturnType<typeof planFix>>;

export async function fix(given: string[], options: FixOptions): Promise<number> {
    const { bump = false, force = false, dryRun = false, all = false, decide = [] } = options;
    if (force && !bump) throw new InputError("--force needs --bump.");
    const { checker, config, folders } = await prepare(given, options);
    const planWith = (answers: string[]): Promise<PlannedFix> =>
        planFix(checker, config, {
            bump,
            force,
            decide: [...decide, ...answers],
            whyNotWritable: (file) => (dryRun ? undefined : whyNotWritable(file, folders)),
        });
    const first = await planWith([]);
    const answers = await answersFor(first, bump);
    const planned = answers.length > 0 ? await planWith(answers) : first;
    const plan = dryRun ? planned : write(planned, folders);

    const flags = answers.flatMap((answer) => ["--decide", answer]);
    const replay = flags.length > 0 ? shellCommand("gcp-upgrade", ...process.argv.slice(2), ...flags) : undefined;
    const changedFiles = plan.rewrites.map(({ file }) => file);
    const summary = fixDocument({ ...plan, isDryRun: dryRun, changedFiles, replay }, all);
    warnOfUnread(plan.after);
    // Standard output holds the patch alone, so that it can be piped into `git apply`.
    if (dryRun) {
        await print(plan.rewrites.map((rewrite) => patchOf(rewrite, repositoryRoot(folders[0]))));
        process.stderr.write([...render(summary, "text", { colour: false })].join(""));
    } else await print(render(summary, "text", terminal()));
    return exitCodeFor(plan);
}

/** An input that arrives with the target is asked about in the run that can write it. */
async function answersFor({ decisions }: PlannedFix, isBump: boolean): Promise<string[]> {
    const open = decisions.filter(({ needsBump }) => isBump || !needsBump);
    if (open.length === 0 || !process.stdin.isTTY || !process.stdout.isTTY) return [];
    const { askDecisions }: typeof import("./prompts") = require("./prompts");
    return askDecisions(open);
}

/** Returns the plan without what could not be written. */
function write(plan: PlannedFix, folders: string[]): PlannedFix {
    const unwritten: FileProblem[] = [];
    const rewrites = plan.rewrites.filter((rewrite) => {
        // With the version bumped, a second run would no longer see what the first could not write.
        const isHeld = rewrite.isManifest && unwritten.length > 0;
        const reason = isHeld ? "another file could not be written first" : replaceFile(rewrite, folders);
        if (reason) unwritten.push({ file: rewrite.file, reason });
        return !reason;
    });
    if (unwritten.length === 0) return plan;
    return { ...plan, rewrites, installs: [], after: { ...plan.after, unread: [...plan.after.unread, ...unwritten] } };
}

/** A bump that was asked for and not made is a failure, even where no finding is in `--fail-on`. */
function exitCodeFor({ after, held }: FixPlan): number {
    const ofHolds = held.map(({ isForced, isUnknown }) => (isForced ? 0 : isUnknown ? 2 : 1));
    return Math.max(exitCodeOf(after), ...ofHolds);
}
