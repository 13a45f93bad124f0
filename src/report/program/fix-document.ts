// The report of `fix`: what was edited, what is left for a person, and what to run next.
import { groupBy } from "../../model/collections";
import type { FixResult, HeldBump } from "../../model/fix-result";
import type { FileProblem } from "../../model/report";
import { exitCodeOf } from "../../verdict/status";
import {
    type Block,
    commaSeparated,
    count,
    entry,
    firstRows,
    item,
    name,
    section,
    text,
    title,
    verbatim,
} from "../document";
import { findingBlocks } from "../findings";
import { shownFile } from "../places";
import { notChecked } from "../report-document";
import { askingRows, sectionsOf } from "../sections";
import { shownPath } from "./paths";
import { removalSteps } from "./removal-steps";

const MOST_ROWS = 8;

export function* fixDocument(result: FixResult, all: boolean): Iterable<Block> {
    const { after, isDryRun, fixed, changedFiles, held, removals, reminders } = result;
    const sections = sectionsOf(after);
    const asking = askingRows(sections);
    const left = asking.filter(({ hit }) => hit.fixing?.when !== "bump");
    yield headline(result, left.length);
    const byFile = groupBy(fixed, ({ file }) => file);
    for (const file of changedFiles) {
        const ids = [...new Set(byFile.get(file)?.map(({ id }) => id))];
        yield item(name(shownPath(file)), ": ", ...(ids.length > 0 ? commaSeparated(ids) : ["the version"]));
    }
    if (left.length < asking.length)
        yield text(
            `${count(asking.length - left.length, "more edit")} will be made with the version, by \`fix --bump\`.`,
        );
    yield* heldBlocks(held, all);
    if (left.length > 0) yield section("warning", "Left to you");
    if (isDryRun && left.length > 0 && changedFiles.length > 0)
        yield text("Lines are numbered as they are after the patch.");
    yield* findingBlocks(left, all);
    if (removals.length > 0) yield section("warning", "Steps that keep a removed resource");
    yield* removalSteps(removals, all);
    if (reminders.length > 0) yield section("warning", "Still on the old version");
    yield* reminders.map(problemItem);
    yield* notChecked(after, sections.get("coverage") ?? [], all);
    yield* nextSteps(result, left.length > 0);
}

function headline({ after, isDryRun, changedFiles, held }: FixResult, left: number): Block {
    const edited = `${isDryRun ? "Would edit" : "Edited"} ${count(changedFiles.length, "file")}`;
    const kept = held.filter(({ isForced }) => !isForced).length;
    const caveats = [
        kept > 0 && `${kept === 1 ? "The bump is" : `${kept} bumps are`} held back.`,
        left > 0 && `${count(left, "finding is", "findings are")} left to you.`,
        exitCodeOf(after) === 2 && "Not everything could be checked.",
    ].filter(Boolean);
    // A bare major can mean another release in each registry.
    const targets = [...new Set(after.units.flatMap(({ target }) => target ?? []))];
    const done = `${changedFiles.length === 0 ? "Edited nothing" : edited} for pulumi-gcp ${targets.join(" and ") || after.target}.`;
    return title(caveats.length + held.length > 0 ? "warning" : "good", [done, ...caveats].join(" "));
}

function* heldBlocks(held: HeldBump[], all: boolean): Iterable<Block> {
    for (const [isForced, bumps] of groupBy(held, (bump) => bump.isForced)) {
        yield section("warning", isForced ? "Bumped by force, with these still open" : "Not bumped");
        if (!isForced) yield text("Resolve these and run the command again, or add `--force` to bump anyway.");
        for (const { files, causes } of bumps) {
            yield entry(...commaSeparated(files.map(shownPath)));
            yield* firstRows(causes, all ? causes.length : MOST_ROWS, problemItem);
        }
    }
}

function problemItem(problem: FileProblem): Block {
    return item(name(shownFile(problem, "program")), `: ${problem.reason}.`);
}

function* nextSteps({ after, installs, changedFiles, replay }: FixResult, hasLeft: boolean): Iterable<Block> {
    if (changedFiles.length === 0 && installs.length === 0 && !replay) return;
    yield section(undefined, "Next");
    for (const { command, dir, newest } of installs) {
        const where = shownPath(dir) === "." ? ["Run: "] : ["In ", name(shownPath(dir)), ", run: "];
        yield item(...where, name(command));
        if (newest) yield item(`The new range also allows ${newest}, which was not checked.`);
    }
    if (installs.length > 0 && hasLeft) {
        const starts = [...new Set(after.units.flatMap(({ versions }) => versions))];
        const from = starts.length === 1 ? starts[0] : "VERSION";
        yield item("To list what is left again, run: ", name(`gcp-upgrade check --from ${from} --to ${after.target}`));
    }
    if (changedFiles.length > 0)
        yield item("Review the edits, and read `pulumi preview` for each stack before you deploy.");
    if (!replay) return;
    yield item("To give the same answers again, here or in another repository, run:");
    yield verbatim(replay);
}
