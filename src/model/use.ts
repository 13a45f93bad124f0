/** One use of a gcp type: a resource in a preview or in saved state. Every rule is written against this. */
export interface Use {
    type: string;
    /** Its provider's version. A provider gives its own. */
    version: string | undefined;
    /** As the engine sends them or state stores them, wrappers included. Read only if there is something to check. */
    readonly inputs: unknown;
    /** Whether `inputs` still holds its `__defaults` lists. */
    defaultsKnown: boolean;
    ignoreChanges?: readonly string[] | undefined;
    /** The program reads it with `.get()`, so it needs the class and has no inputs. */
    isRead?: boolean;
}

export interface SavedResource extends Use {
    urn: string;
    outputs: unknown;
    /** For `parsePosition`. */
    position: string | undefined;
}

export interface Stack {
    /** `project/stack`. A stack with no resources has no URN to take it from. */
    name: string | undefined;
    /** The gcp resources that the stack manages or reads, providers included. */
    resources: SavedResource[];
    /** For each of these URNs that any resource depends on, the URNs of those resources. */
    dependentsOf(urns: ReadonlyMap<string, unknown>): Map<string, string[]>;
}
