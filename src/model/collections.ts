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

/** The first item for each key. */
export function distinctBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
    return Array.from(groupBy(items, keyOf).values(), ([first]) => first);
}

type Cache<Key, Value> = Pick<Map<Key, Value>, "get" | "has"> & { set(key: Key, value: Value): unknown };

/** What `cache` holds for `key`. The first call for a key makes it. */
export function remembered<Key, Value>(cache: Cache<Key, Value>, key: Key, make: (key: Key) => Value): Value {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as Value;
    const made = make(key);
    cache.set(key, made);
    return made;
}

/** A function that calls `make` once for each key. */
export function memoized<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
    const cache = new Map<Key, Value>();
    return (key) => remembered(cache, key, make);
}

/** As `memoized`, but an answer is freed together with its key. */
export function weaklyMemoized<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
    const cache = new WeakMap<Key, Value>();
    return (key) => remembered(cache, key, make);
}

/** The item with the greatest weight for each key. Of equals, the first. */
export function heaviestBy<Item>(items: Item[], keyOf: (item: Item) => string, weigh: (item: Item) => number): Item[] {
    return Array.from(groupBy(items, keyOf).values(), (same) => same.reduce((a, b) => (weigh(b) > weigh(a) ? b : a)));
}
