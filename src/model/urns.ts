// A URN is `urn:pulumi:<stack>::<project>::<types>::<name>`. The name itself can hold `::`.

/** `project/stack`. */
export function stackNameOf(urn: string): string | undefined {
    const [, stack, project] = /^urn:pulumi:(.*?)::(.*?)::/s.exec(urn) ?? [];
    return stack && `${project}/${stack}`;
}

export function projectOf(urn: string): string {
    return urn.split("::", 2)[1] ?? "";
}

export function shortName(urn: string): string {
    return urn.split("::").slice(3).join("::") || urn;
}
