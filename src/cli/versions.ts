import type { Dataset } from "../dataset/dataset";
import { StoredDataset } from "../dataset/dataset";
import { DATA_DIR } from "../dataset/files";
import { openOptionalTables } from "../dataset/program-tables";
import { groupBy } from "../model/collections";
import { majorOf } from "../model/versions";
import { type Block, count, item, section, text, title } from "../report/document";
import { render } from "../report/render";
import { print, terminal } from "./terminal";

const SOURCES = {
    sdk: "SDK types: resources, inputs and outputs",
    functions: "Functions: arguments and results",
    python: "The Python SDK: class names, spellings and least versions",
    typings: "npm typings: nested inputs that are computed",
    provider: "Measured on the provider: defaults, validation and replacement",
} as const;

type Covered = Record<keyof typeof SOURCES, readonly string[]>;

export async function versions({ format }: { format: "text" | "json" }): Promise<void> {
    const dataset = new StoredDataset();
    const { sdk, typings, provider, notes } = dataset;
    const { functions, python } = openOptionalTables(DATA_DIR);
    const covered: Covered = {
        sdk: sdk.versions,
        functions: functions?.versions ?? [],
        python: python?.versions ?? [],
        typings: typings.versions,
        provider: provider.versions,
    };
    if (format === "text") return print(render(versionBlocks(dataset, covered), format, terminal()));
    return print([`${JSON.stringify({ formatVersion: 1, ...covered, notes: notes.all.length }, null, 2)}\n`]);
}

function* versionBlocks(dataset: Dataset, sources: Covered): Iterable<Block> {
    const indexed = dataset.sdk.versions;
    const bugs = dataset.notes.all.filter(({ kind }) => kind === "known-bad-release").length;
    yield title(undefined, `The dataset covers pulumi-gcp ${indexed[0]} to ${indexed.at(-1)}.`);
    yield text(
        `It also has ${count(dataset.notes.all.length, "note")} from guides and bug reports, ${bugs} of them on known-bad releases.`,
    );
    for (const source of Object.keys(SOURCES) as (keyof Covered)[]) {
        const covered = sources[source];
        yield section(undefined, `${SOURCES[source]} (${count(covered.length, "release")})`);
        if (covered.length === 0) yield item(`data/${source} is missing or empty, so this is not checked.`);
        else if (source !== "sdk" && covered.join() === indexed.join())
            yield item("The same releases as for the SDK's types.");
        else for (const [major, line] of groupBy(covered, majorOf)) yield item(`${major}.x: ${line.join(", ")}`);
    }
}
