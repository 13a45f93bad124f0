// Turns a finding into a patch, unless one of the guards that hold for every rule forbids it.
import { ruleFor } from "../../rules";
import { spelt } from "../../rules/spelling";
import type { Change } from "../model/change";
import type { Edit } from "../model/edit";
import type { ChangeFinding } from "../model/finding";
import { joinPath, parentOf } from "../model/paths";
import type { Repair } from "../model/repair";
import type { SavedResource } from "../model/use";
import { isBefore } from "../model/versions";
import type { Context } from "../source/checks/context";
import { NO_EDIT } from "../source/checks/hits";
import type { CallInputs, InputSite } from "../source/checks/inputs";
import { savedValuesAt, settledValue } from "../source/checks/saved-state";
import { misfitOf, valueAfter, whyNotPinned, whyUnsafe } from "./guards";
import { patchFor } from "./patch";
import { Refusal } from "./splice";

export function repairFor(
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
export function repairWith(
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

    const vocabulary = dialect.vocabulary(inputs.subject, needsBump ? to : running);
    const splices = patchFor(edits, { object: site.object, field: site.field, path, vocabulary, evaluator });
    const { file } = site.field?.at ?? site.object.node;
    return splices instanceof Refusal ? splices : { file: file.path, splices, needsBump };
}
