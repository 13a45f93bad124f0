// Calls to the provider's functions, which no policy ever sees.
import { fits } from "../../../rules/type-changed";
import { type ProgramChange, programIdOf } from "../../model/program-change";
import { mayBeAbsent } from "../syntax/values";
import type { Context } from "./context";
import { programHit, type SourceHit } from "./hits";
import type { CallInputs } from "./inputs";
import { unreadInputs } from "./resources";

const NOT_READ = "unknown-value";

export function checkFunction(inputs: CallInputs, context: Context): SourceHit[] {
    const changes = context.facts.changesOf(inputs.subject, context.from, context.to);
    const removal = changes.find(({ kind }) => kind === "function-removed");
    if (removal) return [programHit(removal, inputs.call, context)];
    const ofArguments = changes.filter(({ kind }) => kind.startsWith("argument-"));
    const hits = ofArguments.flatMap((change) => checkArgument(change, inputs, context));
    return ofArguments.length > 0 && !inputs.isWhole()
        ? [...hits, unreadInputs(inputs, ofArguments.map(programIdOf), true)]
        : hits;
}

function checkArgument(change: ProgramChange, inputs: CallInputs, context: Context): SourceHit[] {
    if (change.kind === "argument-required" && inputs.root.kind === "absent" && !change.path.includes(".")) {
        return [programHit(change, inputs.call, context)];
    }
    return inputs.sitesOf(change.path).flatMap((site): SourceHit[] => {
        const { field, object } = site;
        const found = (doubt?: typeof NOT_READ): SourceHit[] => [
            {
                ...programHit(change, site.at, context, doubt, site.place),
                site: { kind: "input", input: site, inputs, saved: [] },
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
