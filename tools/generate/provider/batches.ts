/**
 * Tries all items in one call, and halves a batch that is refused until the culprits stand alone. Gives up at once
 * if even the empty batch is refused. Returns the items that no call accepted.
 */
export async function inBatches<Item>(items: Item[], attempt: (batch: Item[]) => Promise<boolean>): Promise<Item[]> {
    if (items.length === 0 || (await attempt(items))) return [];
    if (!(await attempt([]))) return items;
    const split = async (batch: Item[]): Promise<Item[]> => {
        if (batch.length === 1) return batch;
        const middle = batch.length >> 1;
        const refused: Item[] = [];
        for (const half of [batch.slice(0, middle), batch.slice(middle)]) {
            if (!(await attempt(half))) refused.push(...(await split(half)));
        }
        return refused;
    };
    return split(items);
}
