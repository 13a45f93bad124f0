// The steps that take a resource of a removed type out of a program, and keep it in Google Cloud.
import { groupBy } from "../../model/collections";
import type { Removal } from "../../model/fix-result";
import { type Block, commaSeparated, entry, firstRows, name, type Phrase, text, verbatim } from "../document";
import { shownPath } from "./paths";
import { shellCommand } from "./shell";

const MOST_COMMANDS = 5;

type Step = [words: Phrase[], commands?: string[]];

export function* removalSteps(removals: Removal[], all: boolean): Iterable<Block> {
    for (const same of groupBy(removals, ({ id, project }) => `${id} ${project}`).values()) {
        const [{ id, project }] = same;
        yield entry(name(id), " in ", name(project));
        for (const [index, [words, commands = []]] of stepsFor(same).entries()) {
            yield text(`${index + 1}. `, ...words);
            yield* firstRows([...new Set(commands)], all ? commands.length : MOST_COMMANDS, verbatim);
        }
    }
}

function stepsFor(same: [Removal, ...Removal[]]): Step[] {
    const [{ id, successor }] = same;
    const placesOf = (removals: Removal[]): Phrase[] =>
        commaSeparated(removals.map(({ file, line }) => `${shownPath(file)}:${line}`));
    const lacking = same.filter(({ isRetained }) => !isRetained);
    const deployed = same.flatMap((removal) =>
        (removal.deployed.length > 0 ? removal.deployed : [{ stack: "STACK", id: undefined, importId: undefined }]).map(
            (each) => ({ ...each, name: removal.name ?? "NAME" }),
        ),
    );
    const inEachStack = (...words: string[]): string[] =>
        deployed.map(({ stack }) => shellCommand("pulumi", ...words, "--stack", stack));
    const exemptions = same.map((removal) =>
        JSON.stringify({ id, urn: `*::${removal.name ?? "*"}`, reason: "Leaving Pulumi with retainOnDelete" }),
    );
    const steps: Step[] = [
        [
            lacking.length > 0
                ? ["Set the option `retainOnDelete` at ", ...placesOf(lacking), "."]
                : ["Done: the option `retainOnDelete` is set at ", ...placesOf(same), "."],
        ],
        [["If the policy pack blocks deploys, add this to the `exemptions` in its config:"], exemptions],
        [["Deploy every stack on today's version, which saves the option in its state:"], inEachStack("up")],
        [
            ["Only then delete the code and the exemption, and deploy again. The preview must say `delete[retain]`:"],
            inEachStack("up"),
        ],
    ];
    if (!successor) return steps;
    const when = successor.since ? `After the bump to ${successor.since} or later` : "Then";
    if (!successor.canImport) {
        const ids = [...new Set(deployed.flatMap((each) => each.id ?? []))];
        const old = ids.length > 0 ? [" The old one stays in Google Cloud, as ", ...commaSeparated(ids), "."] : [];
        return [
            ...steps,
            [
                [
                    `${when}, declare a new `,
                    name(successor.name),
                    ". It is another kind of object, so there is nothing to import.",
                    ...old,
                ],
            ],
        ];
    }
    const imports = deployed.map((each) =>
        shellCommand("pulumi", "import", successor.token, each.name, each.importId ?? "ID", "--stack", each.stack),
    );
    const hint = deployed.some(({ importId }) => !importId) ? " (`--state` fills in the id)" : "";
    return [
        ...steps,
        [[`${when}, adopt it as `, name(successor.name), `, and add the code that this prints${hint}:`], imports],
    ];
}
