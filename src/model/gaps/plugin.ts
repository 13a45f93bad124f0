import type { Inconclusive } from "../rehearsal";

export interface PluginGaps {
    "rehearsal-inconclusive": { resource: string; cause: Inconclusive };
    "plugin-unanswered": { version: string; cause: Inconclusive };
}
