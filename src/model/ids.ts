// A finding's id is `<kind>:<module>.<Resource>[.<path>][@<version>]`. Configs depend on it.
import type { Change } from "./change";

export interface ParsedId {
    kind: string;
    resource: string;
    path: string;
    version: string | undefined;
}

export function idOf({ kind, resource, path, release, versioned }: Change): string {
    if (kind === "known-bad-release") return `${kind}:${resource}@${release}`;
    return formatId({ kind, resource, path, version: versioned ? release : undefined });
}

export function formatId({ kind, resource, path, version }: ParsedId): string {
    return `${kind}:${resource}${path && `.${path}`}${version ? `@${version}` : ""}`;
}

/** Only for an id that the user types. */
export function parseId(id: string): ParsedId | undefined {
    const [, kind, resource, path = "", version] =
        /^([a-z-]+):((?:[a-z]\w*\.)?[A-Z]\w*)((?:\.\w+)*)(?:@([\w.-]+))?$/.exec(id) ?? [];
    return kind && resource ? { kind, resource, path: path.slice(1), version } : undefined;
}
