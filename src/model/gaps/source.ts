export interface SourceGaps {
    "language-unread": { runtime: string };
    /**
     * A class, a function or a module (`resource`) goes to code that is not followed. `hides` is the worst that its
     * changes can do.
     */
    "unread-use": { resource: string; hides: "nothing" | "decision" | "break" };
}
