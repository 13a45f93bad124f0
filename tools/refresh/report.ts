import type { Outcome } from "./steps";

/** GitHub refuses a pull request whose text has more than 65,536 characters. */
const MOST_ENTRIES = 120;
const LONGEST_ENTRY = 400;

/** The text of the pull request, in Markdown. */
export function reportOf({ done, notDone, unjudged }: Outcome): string {
    const list = (title: string, items: string[]): string[] =>
        items.length > 0 ? [`## ${title}`, items.map((item) => `- ${item.replace(/\s+/g, " ")}`).join("\n")] : [];
    const sections = [...list("Not done", notDone), ...list("Done", done)];
    if (unjudged.length > 0) {
        // Indented as code, so that upstream's text mentions nobody and links nothing.
        const entries = unjudged.slice(0, MOST_ENTRIES).map(({ key, text }) => `    ${key} ${text}`);
        sections.push(
            `## Upstream bug fixes to judge: ${unjudged.length}`,
            "Each may reveal a regression. docs/maintainers/ledger.md says how to judge one, and how to list them all.",
            entries.map((entry) => entry.slice(0, LONGEST_ENTRY)).join("\n"),
        );
    }
    return `${sections.join("\n\n") || "The dataset is up to date."}\n`;
}
