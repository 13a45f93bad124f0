/** Why a question about a resource has no certain answer. */
export type Unsure = "unknown-value" | "maybe-default" | "no-state";
export type Truth = boolean | Unsure;

export function not(truth: Truth): Truth {
    return typeof truth === "boolean" ? !truth : truth;
}

export function and(a: Truth, b: Truth): Truth {
    return a === true || b === false ? b : a;
}

export function some<Item>(items: readonly Item[], test: (item: Item) => Truth): Truth {
    let result: Truth = false;
    for (const item of items) {
        const truth = test(item);
        if (truth === true) return true;
        result ||= truth;
    }
    return result;
}

export function every<Item>(items: readonly Item[], test: (item: Item) => Truth): Truth {
    return not(some(items, (item) => not(test(item))));
}
