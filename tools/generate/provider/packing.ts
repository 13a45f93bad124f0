// A call costs time in proportion to the whole schema, so questions that do not contradict each other share one.

/** Which paths a config must have, with their ancestors, and which it must not. */
export interface Demand {
    present: ReadonlySet<string>;
    absent: ReadonlySet<string>;
}

export interface Batch<Item> {
    items: Item[];
    present: Set<string>;
    absent: Set<string>;
}

function overlap(few: ReadonlySet<string>, many: ReadonlySet<string>): boolean {
    if (few.size > many.size) return overlap(many, few);
    for (const path of few) if (many.has(path)) return true;
    return false;
}

/** Puts each item in the first batch that it fits. An item that contradicts itself is left out. */
export function pack<Item>(items: readonly Item[], demandOf: (item: Item) => Demand): Batch<Item>[] {
    const batches: Batch<Item>[] = [];
    for (const item of items) {
        const { present, absent } = demandOf(item);
        if (overlap(present, absent)) continue;
        let batch = batches.find((other) => !overlap(present, other.absent) && !overlap(absent, other.present));
        if (!batch) {
            batch = { items: [], present: new Set(), absent: new Set() };
            batches.push(batch);
        }
        batch.items.push(item);
        for (const path of present) batch.present.add(path);
        for (const path of absent) batch.absent.add(path);
    }
    return batches;
}

/** The fewest groups such that, for any two items, some group has the first and lacks the second. */
export function separatingGroups<Item>(items: readonly Item[]): Item[][] {
    // Each item gets its own code with equally many bits set, so that no code contains another.
    for (let width = 1; ; width++) {
        const ones = Math.max(1, width >> 1);
        const codes = [...Array(2 ** width).keys()].filter(
            (code) => code.toString(2).replaceAll("0", "").length === ones,
        );
        if (codes.length < items.length) continue;
        const groups = Array.from({ length: width }, (_, bit) =>
            items.filter((_, at) => ((codes[at] ?? 0) >> bit) & 1),
        );
        return groups.filter((group) => group.length > 0);
    }
}
