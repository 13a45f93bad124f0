// Findings for a person, as a compiler gives them: the place, what is wrong there, the line, and what to do.
import { outputPhrase } from "../../rules/phrases";
import { groupBy } from "../model/collections";
import type { Fixing } from "../model/repair";
import type { Hit } from "../model/report";
import { shortName } from "../model/urns";
import { type Block, count, entry, excerpt, fewNames, firstRows, item, name, type Phrase, text } from "./document";
import { byPlace, extentOf, placeSpans } from "./places";
import type { Row, Rows } from "./sections";
import { type Wording, wordingsOf } from "./wordings";

const MOST_PLACES = 5;
const MOST_NAMES = 3;

const mostOf = (all: boolean, most: number): number => (all ? Number.POSITIVE_INFINITY : most);

/** `rows` are worst first. `all` lists every place. */
export function* findingBlocks(rows: Row[], all: boolean): Iterable<Block> {
    for (const wording of wordingsOf(rows)) {
        const places = byPlace(wording.rows);
        yield* explanation(wording, places, all);
        for (const [fixing, same] of groupBy(places, ([{ hit }]) => fixingSentence(hit))) {
            if (fixing) yield text(fixing);
            if (places.length === 1) continue;
            yield* firstRows(same, mostOf(all, MOST_PLACES), (place) => item(...placeWithIndices(place, all)));
        }
    }
}

function* explanation({ parts, rows }: Wording, places: Rows[], all: boolean): Iterable<Block> {
    const [{ hit }] = rows;
    const { change, effect, fix, doubt } = parts;
    const [first = rows, ...others] = places;
    const place =
        others.length > 0 ? [...placeSpans(first, false), ` and ${others.length} more`] : placeWithIndices(first, all);
    const extent = others.length > 0 ? `, ${extentOf(rows)}` : "";
    const label = [name(hit.finding.id), ` (${hit.finding.policy}${extent})`];
    // A coverage finding's message is a paragraph, which is too long for a heading.
    if (hit.finding.type === "gap") yield entry(...place, ": ", ...label);
    else yield entry(...place, `: ${doubt ? "Possibly: " : ""}${change}`);
    if (hit.excerpt) yield excerpt(hit.excerpt.text, " ".repeat(hit.excerpt.start) + "^".repeat(hit.excerpt.length));
    if (hit.finding.type === "gap") return yield text(change);
    if (fix) yield text(`What to do: ${fix}`);
    if (effect) yield text(`Why: ${effect}${doubt ? ` This is not certain, because ${doubt}.` : ""}`);
    yield text("Finding: ", ...label);
}

function placeWithIndices(same: Rows, all: boolean): Phrase[] {
    const { finding, at } = same[0].hit;
    const isInList = "urn" in at && finding.type === "change" && finding.places.some((place) => place.includes("["));
    return [...placeSpans(same, all), ...(isInList ? [", at ", ...fewNames(finding.places, MOST_NAMES)] : [])];
}

const FIXED_BY: Record<Fixing["when"], string> = {
    now: "`gcp-upgrade fix` makes this edit",
    bump: "`gcp-upgrade fix --bump` makes this edit",
    never: "`gcp-upgrade fix` leaves this to you",
};

function fixingSentence({ fixing, finding }: Hit): string {
    if (!fixing || finding.type === "gap" || finding.action === "none") return "";
    return `${FIXED_BY[fixing.when]}${fixing.when === "never" ? `, because ${fixing.reason}` : ""}.`;
}

/** A baseline's entries differ only in their URNs, so those share one heading. */
export function* exemptedBlocks(rows: Row[], all: boolean): Iterable<Block> {
    const termsOf = ({ hit: { finding, exemption } }: Row): string =>
        JSON.stringify([finding.id, exemption?.reason, exemption?.expires]);
    for (const same of groupBy(rows, termsOf).values()) {
        const { finding, exemption } = same[0].hit;
        yield entry(name(finding.id), ` (${extentOf(same)})`);
        yield text(
            "Reason: ",
            name(exemption?.reason ?? ""),
            exemption?.expires ? ` (until ${exemption.expires})` : "",
        );
        yield* firstRows(byPlace(same), mostOf(all, MOST_NAMES), (place) => item(...placeSpans(place, all)));
    }
}

/** By resource type, because one removed block can take dozens of outputs with it. */
export function* outputBlocks(rows: Row[], all: boolean): Iterable<Block> {
    yield text("Other resources depend on these. State does not say which output they read, so search the program.");
    const outputs = rows.flatMap((row) => {
        const { finding, at } = row.hit;
        return finding.type === "output" && "urn" in at ? { row, finding, at } : [];
    });
    for (const [resource, same] of groupBy(outputs, ({ finding }) => finding.resource)) {
        const users = [...groupBy(same, ({ at }) => at).values()];
        yield entry(name(resource), ` (${count(users.length, "resource")})`);
        for (const [id, [{ finding }]] of groupBy(same, (each) => each.finding.id))
            yield text(
                `\`${finding.output.path}\` ${outputPhrase(finding.output)} in ${finding.output.release}: `,
                name(id),
            );
        yield* firstRows(users, mostOf(all, MOST_PLACES), ([{ row, at }]) => {
            const dependents = (at.dependents ?? []).map(shortName);
            return item(...placeSpans([row], all), ", used by ", ...fewNames(dependents, mostOf(all, MOST_NAMES)));
        });
    }
}
