// Gives each finding of one check its edit, or the reason why it has none.
import { ruleFor } from "../../rules";
import { noteEditsOf } from "../../rules/edits";
import { programRuleFor } from "../../rules/program/index";
import type { Change } from "../model/change";
import { groupBy, remembered } from "../model/collections";
import type { ProgramFinding } from "../model/finding";
import { leafOf } from "../model/paths";
import { type Fixing, Refusal, type Repair } from "../model/repair";
import { UNKNOWN } from "../model/values";
import type { Context } from "../source/checks/context";
import type { RepairSite, SourceHit } from "../source/checks/hits";
import type { CallInputs } from "../source/checks/inputs";
import type { ProjectCheck } from "../source/checks/project";
import type { Workspace } from "../source/projects/workspace";
import { type CommandConfig, stateOf } from "../verdict/hit-state";
import { Answers } from "./decisions";
import { ACCEPTED, InputRepairs } from "./input-repairs";
import { dropIndex, renameRead, renameWord } from "./names";
import { ProgramText } from "./program-text";
import { retain } from "./removal";
import type { Patch } from "./splice";

export const READ_ONLY = new Refusal("the file is generated, is not UTF-8, or is outside the given folders");
export const SHARED_FILE = new Refusal("several projects share the file");

/** What `fix` would do about each hit of the check. */
export function fixingFor(
    check: ProjectCheck,
    workspace: Workspace,
    config: CommandConfig,
): (hit: SourceHit) => Fixing {
    return new Repairs(check, workspace, config).fixingOf;
}

export class Repairs {
    private readonly repairs = new Map<SourceHit, Repair | Refusal>();
    private readonly calls = new Map<CallInputs, InputRepairs>();
    private readonly text: ProgramText;
    private readonly hitsByInput: Map<string, SourceHit[]>;

    constructor(
        readonly check: ProjectCheck,
        private readonly workspace: Workspace,
        private readonly config: CommandConfig,
        private readonly answers = new Answers(),
    ) {
        this.text = new ProgramText(check, workspace);
        const written = check.hits.filter(({ site }) => site?.kind === "input" && site.input?.field);
        this.hitsByInput = groupBy(written, ({ finding }) => ("change" in finding ? leafOf(finding.change.path) : ""));
        for (const [name, hits] of groupBy(check.hits, togetherOf)) if (name) this.keepTogether(name, hits);
    }

    of(hit: SourceHit): Repair | Refusal {
        return remembered(this.repairs, hit, () => {
            const context = this.check.checked?.context;
            const repair = context ? this.workOut(hit, context) : new Refusal("the program could not be checked");
            if (repair instanceof Refusal) return repair;
            if (hit.span?.file.isReadOnly) return READ_ONLY;
            return (this.workspace.owners.get(repair.file) ?? 0) > 1 ? SHARED_FILE : repair;
        });
    }

    readonly fixingOf = (hit: SourceHit): Fixing => {
        const repair = this.of(hit);
        return repair instanceof Refusal
            ? { when: "never", reason: repair.reason }
            : { when: repair.needsBump ? "bump" : "now" };
    };

    stateOf(hit: SourceHit): ReturnType<typeof stateOf> {
        return stateOf(hit, this.check.project.name, this.config);
    }

    isOpen(hit: SourceHit): boolean {
        return hit.finding.action !== "none" && this.stateOf(hit).state === "open";
    }

    private workOut({ finding, site, at }: SourceHit, context: Context): Repair | Refusal {
        const withBump = (splices: Patch): Repair | Refusal =>
            splices instanceof Refusal ? splices : { file: at.file, splices, needsBump: true };
        if (finding.action === "none") return new Refusal("it needs no edit");
        if (finding.type === "gap" || finding.type === "output")
            return new Refusal("it is about what could not be checked");
        if (site?.kind === "config")
            return new Refusal("it is the provider's config, which each stack sets for itself");
        if (site?.kind === "requirement")
            return site.isRaised ? withBump([]) : new Refusal("it is for you to choose that version");
        if (context.isGuess) return new Refusal("the deployed version is a guess. Give it with `--from`");
        if (site?.kind === "name") return withBump(renameWord(site.node, site.before, site.after));
        if (finding.type === "change" && finding.change.kind === "resource-removed")
            return retain(finding, site?.kind === "input" ? site.inputs.call : undefined, context);
        if (site?.kind !== "input")
            return finding.type === "program" ? withBump(ofRead(finding, site, context)) : whyLeft(finding.change);
        const timesFound = (name: string): number => new Set(this.hitsByInput.get(name)?.map(({ span }) => span)).size;
        const call = remembered(
            this.calls,
            site.inputs,
            () => new InputRepairs(site.inputs, site.saved, context, this.text, timesFound),
        );
        const repair =
            finding.type === "program"
                ? call.ofArgument(finding, site.input)
                : call.ofChange(finding, site.input, this.answers.to(finding.id));
        // A plain default that loses to any value serves every caller alike. Any other edit would suit only one.
        const suitsAll =
            !site.input?.field && site.saved.length === 0 && finding.type === "change" && !finding.change.note?.when;
        const isOffered = !(repair instanceof Refusal) || repair.decision;
        return site.inputs.isFromCaller && !suitsAll && isOffered
            ? new Refusal("the value comes from the callers of a function, which may differ")
            : repair;
    }

    /** The parts of a load balancer, for example, must agree, so all get the same value or none gets one. */
    private keepTogether(name: string, all: SourceHit[]): void {
        const hits = all.filter((hit) => this.isOpen(hit) && this.of(hit) !== ACCEPTED);
        if (new Set(hits.map(({ finding }) => finding.id)).size < 2) return;
        const repairs = hits.map((hit) => this.of(hit));
        const isRefused = repairs.some((repair) => repair instanceof Refusal);
        const values = new Set(repairs.map((repair) => (repair instanceof Refusal ? undefined : repair.adds)));
        if (!isRefused && values.size === 1) return;
        const cause = isRefused ? "one of which could not be edited" : "which would get another value";
        const refusal = new Refusal(`it must match the other parts of the same ${name}, ${cause}`);
        for (const hit of hits) if (!(this.of(hit) instanceof Refusal)) this.repairs.set(hit, refusal);
    }
}

/** For a change that is found away from a resource's inputs, such as at a read. */
function whyLeft(change: Change): Refusal {
    const edits = ruleFor(change).fix?.(change, {
        value: UNKNOWN,
        saved: undefined,
        hasSibling: () => undefined,
        input: () => UNKNOWN,
    });
    return new Refusal(edits && !Array.isArray(edits) ? edits.leave : "the resource's inputs are not written here");
}

export function togetherOf({ finding }: SourceHit): string | undefined {
    return finding.type === "change" ? noteEditsOf(finding.change)[0]?.together : undefined;
}

/** Of an output or a result. Also gives the reason for a function or a class that is gone. */
function ofRead({ change, doubt }: ProgramFinding, site: RepairSite | undefined, { dialect }: Context): Patch {
    const edits = programRuleFor(change).fix?.(change, undefined) ?? [];
    if (!Array.isArray(edits)) return new Refusal(edits.leave);
    if (doubt || site?.kind !== "read" || edits.length === 0)
        return new Refusal("the edit depends on what the program does with the value");
    const splices = edits.map((edit) =>
        edit.kind === "rename" ? renameRead(site.node, dialect.spell(edit.to.join("."))) : dropIndex(site.inside),
    );
    return splices.every((splice) => splice !== undefined)
        ? splices
        : new Refusal("it is not a plain read of the value, or of its first item");
}
