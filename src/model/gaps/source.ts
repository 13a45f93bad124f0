export interface SourceGaps {
    "language-unread": { runtime: string };
}
