// Wording that more than one report uses.
import { code, listed } from "../../rules/phrases";
import type { ScanResult } from "../model/scan-result";

export function adviceSentences({ advice, target }: ScanResult): string[] {
    if (!advice) return [];
    const { recommended, earlier, later, unfixed } = advice;
    const remaining = `${listed(unfixed.map(code), "and")}, with no fixed release yet`;
    if (!recommended) {
        const why = unfixed.length > 0 ? `: ${remaining}` : "";
        return [`No release that is an upgrade avoids the known bugs of ${target} in these resources${why}.`];
    }
    const laterAvoids = unfixed.length > 0 ? `avoids all of them but ${remaining}` : "avoids them";
    const first =
        recommended === later
            ? `${later} is the nearest later release that ${laterAvoids}.`
            : `${earlier} is the nearest earlier release that avoids them.`;
    const other =
        recommended === later
            ? earlier && `So does the earlier ${earlier}.`
            : later && `The later ${later} ${laterAvoids}.`;
    const sentences = [
        `Recommended target: ${recommended}. ${target} has known bugs that affect these resources, and ${first}`,
    ];
    return [[...sentences, other, `Scan again with --to ${recommended}.`].filter(Boolean).join(" ")];
}

export function measuredSentence({ measuredUpTo }: { measuredUpTo: string | undefined }): string[] {
    if (!measuredUpTo) return [];
    return [
        `Defaults, validation and replacement are measured on the provider up to ${measuredUpTo}; later changes to them are known only from the SDK and the notes.`,
    ];
}
