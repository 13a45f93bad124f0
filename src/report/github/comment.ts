// Markdown that fits one GitHub comment, and says what it left out.
import { weaklyMemoized } from "../../model/collections";
import { type Block, count, item, text } from "../document";
import { render } from "../render";

/** GitHub takes 65,536 characters. The rest is room for a line or two of the poster's own. */
export const COMMENT_BYTES = 65_000;
/** A list is never cut shorter than this. Beyond it, whole entries go. */
const FEWEST_ITEMS = 6;
/** What each section keeps before the first ones take the rest, so that "Not checked" is never crowded out. */
const SECTION_FLOOR = 3000;
const NOTICE = text(
    "Shortened to fit one GitHub comment. For the whole report, use `--format text` or `--format json`.",
);

const markdown = (blocks: Iterable<Block>): Iterable<string> => render(blocks, "markdown", { colour: false });

export function renderComment(blocks: Iterable<Block>, limit = COMMENT_BYTES): Iterable<string> {
    const all = [...blocks];
    if (sizeOf(all) <= limit) return markdown(all);
    const room = limit - sizeOf([NOTICE]);
    let kept = all;
    for (let most = 1024; most > FEWEST_ITEMS && sizeOf(kept) > room; ) {
        most = Math.max(FEWEST_ITEMS, Math.floor(most * 0.8));
        kept = withShortLists(all, most);
    }
    return markdown([...withShortSections(kept, room), NOTICE]);
}

/** Never less than the rendered size: it counts a blank line after every block. */
const blockSize = weaklyMemoized((block: Block) => Buffer.byteLength([...markdown([block])].join("")) + 1);
const sizeOf = (blocks: Block[]): number => blocks.reduce((total, block) => total + blockSize(block), 0);

function withShortLists(blocks: Block[], most: number): Block[] {
    const isItem = (block: Block | undefined): boolean => block?.kind === "item";
    return splitBefore(blocks, (block, previous) => !isItem(block) || !isItem(previous)).flatMap((list) =>
        list.length <= most + 1 ? list : [...list.slice(0, most), item(`${list.length - most} more lines left out`)],
    );
}

function withShortSections(blocks: Block[], room: number): Block[] {
    const sections = splitBefore(blocks, ({ kind }) => kind === "section");
    const floors = sections.map((section) => Math.min(sizeOf(section), SECTION_FLOOR, room / sections.length));
    let spare = room - floors.reduce((sum, floor) => sum + floor, 0);
    return sections.flatMap((section, index) => {
        const allowance = spare + (floors[index] ?? 0);
        const kept = shortSection(section, allowance);
        spare = allowance - sizeOf(kept);
        return kept;
    });
}

/** An entry stays or goes whole, so that no advice is cut off before its warning. */
function shortSection(section: Block[], room: number): Block[] {
    if (sizeOf(section) <= room) return section;
    const firstEntry = section.findIndex(({ kind }) => kind === "entry");
    const loose = firstEntry < 0 ? section : section.slice(0, firstEntry);
    const entries = splitBefore(section.slice(loose.length), ({ kind }) => kind === "entry");
    const units = [...loose.map((block) => [block]), ...entries];
    let left = room - sizeOf([leftOut(loose.length, entries.length)]);
    const firstCut = units.findIndex((unit) => {
        left -= sizeOf(unit);
        return left < 0;
    });
    const lines = Math.max(0, loose.length - firstCut);
    return [...units.slice(0, firstCut).flat(), leftOut(lines, units.length - firstCut - lines)];
}

function leftOut(lines: number, entries: number): Block {
    const parts = [lines > 0 && count(lines, "more line"), entries > 0 && count(entries, "more entry", "more entries")];
    return text(`Left out here: ${parts.filter(Boolean).join(" and ")}.`);
}

function splitBefore(blocks: Block[], starts: (block: Block, previous: Block | undefined) => boolean): Block[][] {
    const runs: Block[][] = [];
    for (const [index, block] of blocks.entries()) {
        if (index === 0 || starts(block, blocks[index - 1])) runs.push([]);
        runs.at(-1)?.push(block);
    }
    return runs;
}
