import { distance } from "fastest-levenshtein";

const LONGEST_COMPARED = 300;

/** The candidates most like a mistyped name, closest first. Empty if none is close. */
export function nearest(typed: string, candidates: Iterable<string>, most = 3): string[] {
    const wanted = typed.slice(0, LONGEST_COMPARED).toLowerCase();
    return [...candidates]
        .map((candidate) => ({ candidate, edits: distance(wanted, candidate.toLowerCase()) }))
        .filter(({ candidate, edits }) => edits <= Math.max(2, Math.max(wanted.length, candidate.length) * 0.6))
        .sort((a, b) => a.edits - b.edits)
        .slice(0, most)
        .map(({ candidate }) => candidate);
}

export function didYouMean(typed: string, candidates: Iterable<string>, most = 1): string {
    const matches = nearest(typed, candidates, most);
    return matches.length > 0 ? ` Did you mean ${matches.map((match) => `"${match}"`).join(" or ")}?` : "";
}
