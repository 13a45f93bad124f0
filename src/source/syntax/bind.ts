// Ties each name to its declaration.
import type { Builder } from "./builder";
import { noteMutations } from "./mutations";
import type { Binding, Name, Scope } from "./syntax";

/** Files that share a scope, as those of a Go package do, must be bound together. */
export function bind(builders: Builder[]): void {
    const names = builders.flatMap(({ file }) => file.names);
    for (const name of names) {
        name.binding = lookUp(name.scope, name.name);
        // An inner function can run at any time, and so see any of the variable's values.
        if (name.binding?.overwrites && name.scope.owner !== name.binding.owner) mergeEarlier(name.binding);
    }
    for (const name of names) {
        name.binding = currentAt(name);
        if (name.binding) name.binding.references++;
    }
    noteMutations(builders);
}

function lookUp(scope: Scope | undefined, name: string): Binding | undefined {
    return scope && (scope.bindings.get(name) ?? lookUp(scope.parent, name));
}

function currentAt({ binding, start }: Name): Binding | undefined {
    let current = binding;
    while (current?.overwrites && start < current.overwrites.at) current = current.overwrites.earlier;
    return current;
}

function mergeEarlier(binding: Binding): void {
    const versions: Binding[] = [];
    for (let each: Binding | undefined = binding; each; each = each.overwrites?.earlier) versions.push(each);
    const values = versions.reverse().flatMap((each) => each.values.splice(0));
    Object.assign(binding, { values, overwrites: undefined, block: undefined });
}
