// The real plugin's word on a bump. Load this module only when there is one: it brings the plugin's client.
import { gapFinding } from "../../rules/gaps";
import type { Reconciler } from "../engine/rehearsal";
import { remembered } from "../model/collections";
import type { Finding } from "../model/finding";
import { type DeclaredResource, PLUGIN_FAULTS } from "../model/rehearsal";
import type { SavedResource } from "../model/use";
import type { Versions } from "../model/versions";
import { BumpRehearser } from "../plugin/bump-rehearser";

export interface PluginChecked {
    findings: readonly Finding[];
    /** False if the plugin could not say, or was not asked: about a provider, a read or a removed type. */
    isAnswered: boolean;
}

/** One for each run of the pack. Its plugins end with the process. */
export class PluginCheck {
    private readonly byTarget = new Map<string, BumpRehearser>();
    private readonly reported = new Set<string>();

    constructor(
        private readonly reconciler: Reconciler,
        private readonly stack: readonly SavedResource[],
        /** Where the CLI runs, if that is known. */
        private readonly folder?: string,
    ) {}

    /** `findings` are the rules' for this step. `declared` is the resource as the engine sent it. */
    async review(
        findings: readonly Finding[],
        saved: SavedResource,
        declared: DeclaredResource & { type: string },
        versions: Versions,
    ): Promise<PluginChecked> {
        const question = this.reconciler.questionFor(saved, versions);
        if (!question) return { findings, isAnswered: false };
        const outcome = await this.rehearserFor(versions.to).ask({ ...question, targetType: declared.type }, declared);
        if (outcome.kind !== "inconclusive")
            return {
                findings: this.reconciler.reconcileBump(findings, outcome, saved.type, versions),
                isAnswered: true,
            };

        const { cause } = outcome;
        const key = PLUGIN_FAULTS.some((fault) => fault === cause) ? versions.to : cause;
        if (this.reported.has(key)) return { findings, isAnswered: false };
        this.reported.add(key);
        const gap = gapFinding({ kind: "plugin-unanswered", version: versions.to, cause });
        return { findings: [...findings, gap], isAnswered: false };
    }

    private rehearserFor(to: string): BumpRehearser {
        return remembered(this.byTarget, to, () => {
            const ahead = this.stack.flatMap(
                (saved) => (saved.version && this.reconciler.questionFor(saved, { from: saved.version, to })) || [],
            );
            return new BumpRehearser(to, ahead, { folder: this.folder });
        });
    }
}
