// Turns a finding into a patch, unless one of the guards that hold for every rule forbids it.
import { ruleFor } from "../../rules";
import { NO_SAFE_EDIT } from "../../rules/edits";
import { programRuleFor } from "../../rules/program";
import { spelt } from "../../rules/spelling";
import type { Change } from "../model/change";
import type { Edit } from "../model/edit";
import type { ChangeFinding } from "../model/finding";
import { joinPath, parentOf } from "../model/paths";
import type { Fixing } from "../model/program-result";
import type { Repair } from "../model/repair";
import type { SavedResource } from "../model/use";
import { isBefore } from "../model/versions";
import type { Context } from "../source/checks/context";
import type { SourceHit } from "../source/checks/hits";
import type { CallInputs, InputSite } from "../source/checks/inputs";
import type { ProjectCheck } from "../source/checks/project";
import type { Workspace } from "../source/projects/workspace";
import { misfitOf, valueAfter, whyNotPinned, whyUnsafe } from "./guards";
import { dropIndex, renameRead, renameWord } from "./names";
import { patchFor } from "./patch";
import { savedValuesAt, settledValue } from "./saved-values";
import { Refusal } from "./splice";

const NO_EDIT = new Refusal(NO_SAFE_EDIT.leave);

/** What `fix` would do about each hit of the check. */
export function fixingFor(check: ProjectCheck, workspace: Workspace): (hit: SourceHit) => Fixing {
    return (hit) => {
        const repair = repairOf(hit, check);
        if (repair instanceof Refusal) return { when: "never", reason: repair.reason };
        if ((workspace.owners.get(repair.file) ?? 0) > 1)
            return { when: "never", reason: "several projects share the file" };
        return { when: repair.needsBump ? "bump" : "now" };
    };
}

export function repairOf({ finding, site, at }: SourceHit, { checked }: ProjectCheck): Repair | Refusal {
    if (!site || !checked) return NO_EDIT;
    const { context } = checked;
    const withBump = (splices: Repair["splices"]): Repair => ({ file: at.file, splices, needsBump: true });
    if (site.kind === "config") return new Refusal("it is the provider's config, which each stack sets for itself");
    if (site.kind === "requirement")
        return site.isRaised
            ? { ...withBump([]), isManifest: true }
            : new Refusal("it is for you to choose that version");
    if (site.kind === "name") return withBump(renameWord(site.node, site.before, site.after));
    if (finding.type === "change" && site.kind === "input")
        return repairFor(finding, site.input, site.inputs, site.saved, context);
    if (finding.type !== "program" || finding.doubt) return NO_EDIT;
    const { change } = finding;
    const value = site.kind === "input" ? site.input && site.inputs.plainAt(site.input) : undefined;
    const edits = programRuleFor(change).fix?.(change, value) ?? [];
    if (!Array.isArray(edits)) return new Refusal(edits.leave);
    if (edits.length === 0) return NO_EDIT;
    if (site.kind === "read") {
        const splices = edits.map((edit) =>
            edit.kind === "rename"
                ? renameRead(site.node, context.dialect.spell(edit.to.join(".")))
                : dropIndex(site.inside),
        );
        return splices.every((splice) => splice !== undefined) ? withBump(splices) : NO_EDIT;
    }
    // A function's arguments in Go are plain values in one form of it, and inputs in the other.
    if (!site.input || (context.dialect.language === "go" && edits.some(({ kind }) => kind !== "rename")))
        return NO_EDIT;
    return repairWith(edits, change.path, change.fixSince, site.input, site.inputs, context);
}

function repairFor(
    finding: ChangeFinding,
    site: InputSite | undefined,
    inputs: CallInputs,
    saved: SavedResource[],
    context: Context,
): Repair | Refusal {
    const { change, action, doubt } = finding;
    const { fix } = ruleFor(change);
    if (!fix || action === "none") return NO_EDIT;
    if (doubt?.kind === "live-state" && doubt.settledBy)
        return new Refusal("it needs saved state (`--state`) to be sure");
    if (doubt) return new Refusal("the finding is not certain");
    if (change.fixedIn) return new Refusal(`${change.fixedIn} needs no edit, so that target may be the better fix`);
    if (!site) return new Refusal("the call has no inputs written in place");

    const settled = settledValue(saved, site.place, change, context);
    const value = inputs.plainAt(site);
    const edits = fix(change, {
        value,
        saved: settled,
        hasSibling: (key) => inputs.hasSibling(site, key) || site.object.open,
    });
    if (!Array.isArray(edits)) return new Refusal(spelt(edits.leave, context.dialect.spellerFor(inputs.subject)));
    const isPin = value === undefined && settled === undefined;
    const refusal =
        (isPin ? whyNotPinned(change, savedValuesAt(saved, site.place), context) : undefined) ??
        whyUnsafe(change, edits, site, inputs, context);
    const since = change.note?.edit?.withBump ? change.release : change.remedy?.since;
    return refusal ?? repairWith(edits, change.path, since, site, inputs, context);
}

/** `since` is the first release on which the edit is safe, where that is known to be later than it compiles. */
function repairWith(
    edits: Edit[],
    path: Change["path"],
    since: string | undefined,
    site: InputSite,
    inputs: CallInputs,
    { facts, dialect, evaluator, running, to }: Context,
): Repair | Refusal {
    if (since && isBefore(to, since)) return new Refusal(`the edit needs ${since}, which is past the target`);
    const renamed = edits.find((edit) => edit.kind === "rename")?.to;
    const newPath = renamed ? joinPath(parentOf(path), renamed.join(".")) : path;
    if (renamed && inputs.hasSibling(site, renamed[0] ?? "")) return new Refusal("its successor is set as well");

    const value = valueAfter(edits, inputs.plainAt(site));
    const misfit = misfitOf(value, newPath, facts.pathsOf(inputs.subject, to));
    if (misfit) return new Refusal(`\`${dialect.spellerFor(inputs.subject)(misfit)}\` would not fit the target either`);
    const today = facts.pathsOf(inputs.subject, running);
    const isLeftOut = newPath !== path || value === undefined;
    const needsBump =
        isBefore(running, since ?? running) ||
        !!misfitOf(value, newPath, today) ||
        (isLeftOut && !!today.get(path)?.required);

    const version = needsBump ? to : running;
    const vocabulary = {
        keyFor: (wireName: string) => dialect.spell(wireName),
        typeAt: (at: string) => facts.pathsOf(inputs.subject, version).get(at)?.input,
        classAt: (at: string) => facts.typeNameOf(inputs.subject, at, version),
    };
    const splices = patchFor(edits, { object: site.object, field: site.field, path, vocabulary, evaluator });
    const { file } = site.field?.at ?? site.object.node;
    return splices instanceof Refusal ? splices : { file: file.path, splices, needsBump };
}
