/** One use of a gcp type: a resource in a preview or in saved state. Every rule is written against this. */
export interface Use {
    type: string;
    /** Its provider's version. A provider gives its own. */
    version: string | undefined;
    /** As the engine sends them or state stores them, wrappers included. */
    readonly inputs: unknown;
    /** Whether `inputs` still holds its `__defaults` lists. */
    defaultsKnown: boolean;
    ignoreChanges?: readonly string[] | undefined;
    /** From saved state: a policy is never told of this option. */
    replaceOnChanges?: readonly string[] | undefined;
    /** The program reads it with `.get()`, so it needs the class and has no inputs. */
    isRead?: boolean;
    /** The provider's inputs, where they are known. */
    readonly providerConfig?: unknown;
    /** What state holds for it, where state is at hand. */
    savedInputs?: unknown;
    outputs?: unknown;
    /** The stack's gcp resources, where they are known. */
    neighbours?: readonly Use[] | undefined;
    /** The release that last wrote its state, where that was read apart from the program. */
    deployedVersion?: string | undefined;
    /** This deploy moves it from `deployedVersion` to `version`, and only that step is checked. */
    isBump?: boolean;
    /** State was read, and does not have it. */
    isNew?: boolean;
}

export interface SavedResource extends Use {
    urn: string;
    id: string | undefined;
    providerUrn?: string | undefined;
    /** ISO timestamps. Old state has neither. */
    created?: string | undefined;
    modified?: string | undefined;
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
