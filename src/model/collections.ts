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

/** What `cache` holds for `key`. The first call for a key makes it. */
export function remembered<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as Value;
    const made = make();
    cache.set(key, made);
    return made;
}
