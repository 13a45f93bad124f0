import { groupBy } from "../model/collections";
import { CONSEQUENCES, type Difference, type ProgramDifference } from "../model/difference";
import type { Versions } from "../model/versions";
import { type Block, commaSeparated, count, entry, item, name, type Phrase, section, text, title } from "./document";
import { jsonList, toJson } from "./escape";
import { measuredSentence } from "./summary";

export interface Diff extends Versions {
    /** Wheels show types, and nothing that was measured or noted. */
    sdkOnly: boolean;
    measuredUpTo: string | undefined;
    /** A sentence for each part of the dataset that is missing. */
    notCompared: string[];
    differences: Difference[];
    program: ProgramDifference[];
}

/** A note that holds for more resources than this is told once. */
const MOST_REPEATS = 10;

export function* diffJson({ differences, program, ...head }: Diff): Iterable<string> {
    yield toJson({ formatVersion: 1, ...head }).slice(0, -1);
    yield* jsonList("changes", differences.filter(({ undated }) => !undated).map(toJson));
    yield* jsonList("undated", differences.filter(({ undated }) => undated).map(toJson));
    yield* jsonList("program", program.map(toJson));
    yield "}\n";
}

export function* diffDocument(diff: Diff, all: boolean): Iterable<Block> {
    const { from, to } = diff;
    const differences = diff.differences.filter(({ undated }) => all || !undated);
    const undated = diff.differences.length - differences.length;
    const touched = new Set(differences.map(({ resource }) => resource)).size;
    const counts = [
        touched > 0 && `${count(differences.length, "change")} in ${count(touched, "resource")}`,
        diff.program.length > 0 && `${count(diff.program.length, "change")} to functions, type names and the package`,
    ];
    const outcome = counts.filter(Boolean).join(", and ") || `no ${undated > 0 ? "certain " : ""}changes`;
    yield title(undefined, `pulumi-gcp ${from} to ${to}: ${outcome}.`);
    const byConsequence = groupBy([...differences, ...diff.program], ({ consequence }) => consequence);
    const tallies = CONSEQUENCES.flatMap((each) =>
        byConsequence.has(each) ? `${byConsequence.get(each)?.length} ${each}` : [],
    );
    if (tallies.length > 0) yield text(`By consequence: ${tallies.join(", ")}.`);
    if (diff.sdkOnly)
        yield text("Wheels show only types. Defaults, validation, behavior and known bugs are not compared.");
    if (undated > 0) {
        yield text(
            `${count(undated, "more change")} may fall in this upgrade or next to it, because not every release is measured. \`--all\` lists them.`,
        );
    }
    for (const sentence of [...measuredSentence(diff), ...diff.notCompared]) yield text(sentence);

    yield* resourceSections(differences);
    yield* programSections(diff.program);
}

function* resourceSections(differences: Difference[]): Iterable<Block> {
    const noted = differences.filter(({ evidence }) => evidence?.join() === "note");
    const widespread = [...groupBy(noted, ({ summary }) => summary).values()].filter(
        ({ length }) => length > MOST_REPEATS,
    );
    if (widespread.length > 0) yield section(undefined, "Across many resources");
    for (const group of widespread) {
        const [{ consequence, summary }] = group;
        yield entry(`${consequence}, in ${count(group.length, "resource")}`);
        yield text(summary);
        yield item(...commaSeparated(group.map(({ resource }) => resource)));
    }

    const told = new Set(widespread.flat());
    const resources = [
        ...groupBy(
            differences.filter((each) => !told.has(each)),
            ({ resource }) => resource,
        ),
    ];
    const changed = resources.filter(([, own]) => own.some(({ consequence }) => consequence !== "addition"));
    if (changed.length > 0) yield section(undefined, "Changed resources");
    const worst = ([, [first]]: (typeof changed)[number]): number => CONSEQUENCES.indexOf(first.consequence);
    for (const [resource, own] of changed.toSorted((a, b) => worst(a) - worst(b))) {
        yield entry(name(resource));
        for (const { consequence, summary, id, certain } of own) {
            if (consequence === "addition") continue;
            yield item(
                `${consequence}${certain === false ? " (possible)" : ""}: ${summary}`,
                ...(id ? [" [", name(id), "]"] : []),
            );
        }
        if (own.some(({ consequence }) => consequence === "addition")) yield item("addition: ", ...additions(own));
    }

    const grown = resources.filter(([, [first]]) => first.consequence === "addition" && first.path !== "");
    if (grown.length > 0) yield section(undefined, "Resources with additions only");
    for (const [resource, own] of grown) yield item(name(resource), ": ", ...additions(own));
    const added = differences.filter(({ kind }) => kind === "resource-added");
    if (added.length > 0) yield section(undefined, "New resources");
    for (const { resource, release } of added) yield item(name(resource), ` (${release})`);
}

function* programSections(differences: ProgramDifference[]): Iterable<Block> {
    const changes = differences.filter(({ id }) => id);
    if (changes.length > 0) yield section(undefined, "Changed functions, type names and requirements");
    for (const { consequence, summary, id = "" } of changes) yield item(`${consequence}: ${summary} [`, name(id), "]");

    const grown = groupBy(
        differences.filter(({ id, path }) => !id && path !== ""),
        ({ subject }) => subject,
    );
    if (grown.size > 0) yield section(undefined, "Additions to functions");
    for (const [subject, own] of grown) yield item(name(subject), ": ", ...additions(own));
    const added = differences.filter(({ kind }) => kind === "function-added");
    if (added.length > 0) yield section(undefined, "New functions");
    for (const { subject, release } of added) yield item(name(subject), ` (${release})`);
}

function additions(own: Pick<Difference, "kind" | "path">[]): Phrase[] {
    const lists = ["input", "output", "argument", "result"].flatMap((side): Phrase[][] => {
        const paths = own.filter(({ kind }) => kind === `${side}-added`).map(({ path }) => path);
        return paths.length > 0 ? [[`new ${side}${paths.length > 1 ? "s" : ""} `, ...commaSeparated(paths)]] : [];
    });
    return lists.flatMap((list, index) => (index > 0 ? ["; ", ...list] : list));
}
