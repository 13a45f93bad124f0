// The report of `fix`: what was edited, what to run next, and what is left for a person.
import { groupBy } from "../../model/collections";
import type { FixResult } from "../../model/program-result";
import { exitCodeOf } from "../../verdict/status";
import { type Block, commaSeparated, count, item, name, section, text, title } from "../document";
import { findingBlocks } from "../findings";
import { notChecked } from "../report-document";
import { sectionsOf, toneOf } from "../sections";
import { shownPath } from "./paths";

export function* fixDocument(result: FixResult, all: boolean): Iterable<Block> {
    const { after, isDryRun, fixed, changedFiles } = result;
    const sections = sectionsOf(after);
    const asking = [...sections].flatMap(([key, rows]) => (toneOf(key) ? rows : []));
    const left = asking.filter(({ hit }) => hit.fixing?.when !== "bump" || result.isBump);
    const done =
        changedFiles.length === 0
            ? "Nothing to edit"
            : `${isDryRun ? "Would edit" : "Edited"} ${count(changedFiles.length, "file")}`;
    const toDo = left.length + result.left.length;
    const rest = toDo > 0 ? `, and ${toDo} ${toDo === 1 ? "thing is" : "things are"} left to you` : "";
    const gaps = exitCodeOf(after) === 2 ? " Not everything could be checked." : "";
    yield title(toDo > 0 || gaps ? "warning" : "good", `${done} for pulumi-gcp ${after.target}${rest}.${gaps}`);
    const byFile = groupBy(fixed, ({ file }) => file);
    for (const file of changedFiles) {
        const ids = [...new Set(byFile.get(file)?.map(({ id }) => id))];
        yield item(name(shownPath(file)), ": ", ...(ids.length > 0 ? commaSeparated(ids) : ["the version"]));
    }
    if (left.length < asking.length)
        yield text(`\`fix --bump\` mends ${count(asking.length - left.length, "more finding")}, with the version.`);
    if (toDo > 0) yield section("warning", "Left to you");
    if (isDryRun && left.length > 0 && changedFiles.length > 0)
        yield text("Lines are numbered as they are after the patch.");
    for (const { file, reason } of result.left) yield item(name(shownPath(file)), `: ${reason}.`);
    yield* findingBlocks(left, all);
    yield* notChecked(after, sections.get("coverage") ?? [], all);
    yield* nextSteps(result, left.length > 0);
}

function* nextSteps({ after, isBump, installs, changedFiles }: FixResult, hasLeft: boolean): Iterable<Block> {
    if (changedFiles.length === 0 && installs.length === 0) return;
    yield section(undefined, "Next");
    for (const { command, dir, newest } of installs) {
        const where = shownPath(dir) === "." ? ["Run: "] : ["In ", name(shownPath(dir)), ", run: "];
        yield item(...where, name(command));
        if (newest) yield item(`The new range also allows ${newest}, which was not checked.`);
    }
    if (changedFiles.some((file) => file.endsWith(".go")))
        yield item("Run `gofmt -w .`, which lines the fields up again.");
    const starts = [...new Set(after.units.flatMap(({ versions }) => versions))];
    if (isBump && hasLeft) {
        const from = starts.length === 1 ? starts[0] : "VERSION";
        yield item("To list what is left again, run: ", name(`gcp-upgrade check --from ${from} --to ${after.target}`));
    }
    yield item("Review the edits, and read `pulumi preview` for each stack before you deploy.");
}
