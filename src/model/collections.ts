export function listOf<Item>(value: Item | Item[]): Item[] {
    return Array.isArray(value) ? value : [value];
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
    const groups = new Map<Key, [Item, ...Item[]]>();
    for (const each of items) {
        const key = keyOf(each);
        const group = groups.get(key);
        if (group) group.push(each);
        else groups.set(key, [each]);
    }
    return groups;
}
