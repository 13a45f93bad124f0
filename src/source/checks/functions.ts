// Calls to the provider's functions, which no policy ever sees.
import { convertTo } from "../../../rules/edits";
import { fits } from "../../../rules/type-changed";
import { repairWith } from "../../fix/repairs";
import { Refusal } from "../../fix/splice";
import type { Edit } from "../../model/edit";
import { leafOf } from "../../model/paths";
import type { ProgramChange } from "../../model/program-change";
import { mayBeAbsent } from "../syntax/values";
import type { Context, Draft, Repair } from "./context";
import { NO_EDIT, programDraft } from "./drafts";
import type { CallInputs, InputSite } from "./inputs";
import { unresolvedInputs } from "./resources";

const NOT_READ = "a value that decides it could not be read";

export function checkFunction(inputs: CallInputs, context: Context): Draft[] {
    const changes = context.facts.changesOf(inputs.subject, context.from, context.to);
    const removal = changes.find(({ kind }) => kind === "function-removed");
    if (removal) return [programDraft(removal, inputs.call, context)];
    const ofArguments = changes.filter(({ kind }) => kind.startsWith("argument-"));
    const drafts = ofArguments.flatMap((change) => checkArgument(change, inputs, context));
    return ofArguments.length > 0 && !inputs.isWhole()
        ? [...drafts, unresolvedInputs(inputs, ofArguments.length)]
        : drafts;
}

function checkArgument(change: ProgramChange, inputs: CallInputs, context: Context): Draft[] {
    if (change.kind === "argument-required" && inputs.root.kind === "absent" && !change.path.includes(".")) {
        return [programDraft(change, inputs.call, context)];
    }
    return inputs.sitesOf(change.path).flatMap((site): Draft[] => {
        const { field, object } = site;
        const found = (doubt?: string): Draft[] => [
            {
                ...programDraft(change, site.at, context, doubt),
                place: site.place,
                repair: doubt ? NO_EDIT : repair(change, site, inputs, context),
            },
        ];
        if (change.kind === "argument-required") {
            if (field && !mayBeAbsent(field.value)) return [];
            return found((field ? field.value.kind !== "absent" : object.open || object.unsure) ? NOT_READ : undefined);
        }
        if (!field) return [];
        if (change.kind !== "argument-retyped") return found();
        const fit = fits(inputs.plainAt(site), change.after ?? "any");
        return fit === true ? [] : found(fit === false ? undefined : NOT_READ);
    });
}

function repair(change: ProgramChange, site: InputSite, inputs: CallInputs, context: Context): Repair | Refusal {
    const { kind, path, successor, before, after, fixSince } = change;
    if (kind !== "argument-renamed" && kind !== "argument-retyped") return NO_EDIT;
    const conversion = convertTo(before, after, inputs.plainAt(site));
    if (!Array.isArray(conversion)) return new Refusal(conversion.leave);
    // A function's arguments in Go are plain values in one form of it, and inputs in the other.
    if (conversion.length > 0 && context.dialect.language === "go") return NO_EDIT;
    const edits: Edit[] = successor ? [...conversion, { kind: "rename", to: [leafOf(successor)] }] : conversion;
    return edits.length > 0 ? repairWith(edits, path, fixSince, site, inputs, context) : NO_EDIT;
}
