// Whether the upgrade is to blame for what the plugin plans, or the program's edit, a stand-in or a refresh.
import { isApiSpelling } from "../model/doubt";
import { keysOfPlace, parentOf } from "../model/paths";
import { type Outcome, pathOfPlace, type Question } from "../model/rehearsal";
import type { Fields } from "../model/values";
import { namesIn } from "./faults";
import { overlapsAny } from "./places";
import type { Failure } from "./plugin";
import type { Readable } from "./stand-ins";
import type { Causes, EnginePlan, Proposal, Trial } from "./trial";
import { canonicalText, plainValueAt } from "./wire";

/** One resource, ready for the target's plugin. */
export interface Case extends Readable {
    question: Question;
    trial: Trial;
    /** The provider's saved config. */
    config: Fields;
}

/** The program as it was deployed, after Check. */
interface Unchanged extends Proposal {
    failures: Failure[];
}

export async function unchangedOf({ trial, program, config, saved }: Case): Promise<Unchanged> {
    return { ...(await trial.check(program, config)), config, ignoreChanges: saved.ignoreChanges ?? [] };
}

/** What is left of a replacement once the stand-ins and the deployed release have taken their share of the blame. */
export function replacement(
    plan: EnginePlan,
    causes: Causes,
    guessed: string[],
    control: EnginePlan | undefined,
): Outcome {
    const byControl = control?.kind === "replace" ? control.paths : [];
    const seen = causes.places.filter((place) => !overlapsAny(place, guessed));
    const isMixed = seen.length < causes.places.length && !causes.areProven;
    if (seen.length === 0 || isMixed) return { kind: "inconclusive", cause: "hidden-value" };
    const places = seen.filter((place) => !overlapsAny(place, byControl));
    if (places.length === 0) return { kind: "inconclusive", cause: "also-on-deployed" };
    const isCuredByIgnoring = causes.areProven && places.length === causes.places.length;
    return { kind: "replace", places, isControlled: !!control, isCuredByIgnoring, isByOption: plan.isByOption };
}

/** Needs no control: the target's plugin is also asked about the program as it was deployed. */
export async function isCausedByEdit(one: Case, inputs: Fields, causes: Causes): Promise<boolean> {
    const at = (fields: Fields, place: string): unknown => plainValueAt(fields, keysOfPlace(place));
    const isAnyNew = causes.places.some((place) => isNewProperty(place, one));
    const unchanged = await unchangedOf(one);
    // The upgrade refuses the old program, and so forces an edit such as the move to a renamed input.
    if (unchanged.failures.length > 0 && isAnyNew) return false;
    const plan = await one.trial.plan(unchanged).catch(() => undefined);
    if (plan && plan.kind !== "replace") return true;
    const isEdited = (place: string): boolean =>
        ![unchanged.inputs, one.saved.outputs].some((old) => areAlike(at(inputs, place), at(old, place)));
    return causes.areProven ? causes.places.some(isEdited) : causes.places.every(isEdited);
}

/** Whether the deployed release lacks the property. A key of a map is the user's, and no property. */
export function isNewProperty(place: string, { question: { typeAt }, saved }: Case): boolean {
    const path = pathOfPlace(place);
    const isInMap = !!typeAt(parentOf(path))?.startsWith("map<");
    return !typeAt(path) && !isInMap && plainValueAt(saved.outputs, keysOfPlace(place)) === undefined;
}

/** An empty value counts as unset. */
function areAlike(a: unknown, b: unknown): boolean {
    const [left, right] = [a, b].map((value) => canonicalText(value).replace(/^(""|\[\]|\{\})$/, "null"));
    return left === right;
}

/** A refresh copies the API's spelling of a reference from the outputs into the saved inputs. */
export function mayBeRewritten({ saved }: Case, failure: Failure): boolean {
    return namesIn(failure).some((name) => {
        const [input, output] = [saved.inputs, saved.outputs].map((fields) => plainValueAt(fields, keysOfPlace(name)));
        return input === output && isApiSpelling(input);
    });
}

/** Whether the saved input is the program's value as a refresh copies it from the outputs. */
export function isRespelt({ saved }: Case, inputs: Fields, place: string): boolean {
    const [own, input, output] = [inputs, saved.inputs, saved.outputs].map((fields) =>
        plainValueAt(fields, keysOfPlace(place)),
    );
    return areAlike(input, output) && canonicalText(own) !== canonicalText(input) && isSpellingOf(own, input);
}

/** The API can give back a link for a name, another case, another order, more items, or an empty value for none. */
function isSpellingOf(own: unknown, saved: unknown): boolean {
    if (typeof own === "string" && typeof saved === "string" && own !== "")
        return `/${saved}`.toLowerCase().endsWith(`/${own}`.toLowerCase());
    if (!Array.isArray(own) || !Array.isArray(saved)) return areAlike(own, saved);
    return own.every((item) => saved.some((other) => isSpellingOf(item, other)));
}
