/** Maps with at most `width` calls in flight, and keeps the order. */
export async function mapConcurrently<Item, Result>(
    items: readonly Item[],
    width: number,
    map: (item: Item) => Promise<Result>,
): Promise<Result[]> {
    const results: Result[] = [];
    const queue = items.entries();
    const work = async (): Promise<void> => {
        for (const [index, item] of queue) results[index] = await map(item);
    };
    await Promise.all(Array.from({ length: width }, work));
    return results;
}
