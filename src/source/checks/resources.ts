// Runs the pack's own rules on one constructor call.
import { findingFor } from "../../../rules/classify";
import { gapFinding } from "../../../rules/gaps";
import { type ChangeKind, familyOf } from "../../model/change";
import type { ChangeFinding, Finding } from "../../model/finding";
import type { GapOf } from "../../model/gap";
import { tokenOf } from "../../model/names";
import { BLOCKING } from "../../model/policies";
import type { Span } from "../syntax/syntax";
import type { Context } from "./context";
import { hitOf, type SourceHit } from "./hits";
import type { CallInputs, InputSite, View } from "./inputs";
import { checkAgainst } from "./saved-state";

/** A compiler refuses these wherever the key is written, whatever it holds. */
const ABOUT_THE_KEY = new Set<ChangeKind>(["input-removed", "type-changed", "deprecated"]);
/** These hold where an input is left out. */
const ABOUT_ABSENCE = new Set<ChangeKind>(["default-changed", "input-required"]);

/** `name` is the resource's name in Pulumi, if that is a constant. */
export function checkResource(
    inputs: CallInputs,
    name: string | undefined,
    isRead: boolean,
    context: Context,
): SourceHit[] {
    const type = tokenOf(inputs.subject);
    const saved = context.state.resourcesFor(inputs.subject, name);
    const run = (view: View): readonly Finding[] => checkAgainst(saved, type, inputs.plain(view), isRead, context);
    const written = run("written");
    const findings = inputs.hasOptional ? merge(written, run("entered"), run("cautious"), context) : written;

    const hits: SourceHit[] = [];
    const hidden = new Map<string, boolean>();
    for (const finding of findings) {
        if (finding.type === "gap") {
            const { gap } = finding;
            const block =
                gap.kind === "unknown-value" ? inputs.sitesOf(gap.path).find(({ field }) => field) : undefined;
            if (gap.kind !== "unknown-value") hits.push(hitOf(finding, inputs.call));
            else if (block) hits.push(unreadHit(gap, block.at));
            else for (const id of gap.hidden) hidden.set(id, gap.mayBlock);
            continue;
        }
        // The order of a set matters only where the program reads it by index, and such a read is found by itself.
        if (finding.change.kind === "became-unordered" && finding.action === "none") continue;
        const sites = inputs.sitesOf(finding.change.path);
        for (const place of finding.places.length > 0 ? finding.places : [""]) {
            const site = sites.find((candidate) => candidate.place === place);
            const family = familyOf(finding.change.kind);
            if (site?.field?.value.kind === "absent" && ABOUT_THE_KEY.has(family) && family !== "input-removed")
                continue;
            if (isFarFetched(finding, site, written)) continue;
            if (isHidden(finding, site, inputs))
                hidden.set(finding.id, finding.possiblyBlocking || BLOCKING.includes(finding.policy));
            else {
                const single =
                    finding.places.length > 1
                        ? findingFor({ ...finding, places: [place] }, context.analyzer.settings)
                        : finding;
                const hit = hitOf(single, site?.at ?? inputs.call);
                hit.site = { kind: "input", input: site, inputs, saved };
                hits.push(hit);
            }
        }
    }
    if (hidden.size > 0) hits.push(unreadInputs(inputs, [...hidden.keys()], [...hidden.values()].includes(true)));
    for (const { at } of hits) {
        at.type = type;
        at.resource = name;
    }
    return hits;
}

/**
 * Where a key may hold nothing, the rules run once for each `View` of the inputs. `written` decides what a compiler
 * refuses, `cautious` what depends on a value, and `entered` adds what is inside a block that may be absent.
 */
function merge(
    written: readonly Finding[],
    entered: readonly Finding[],
    cautious: readonly Finding[],
    { analyzer }: Context,
): Finding[] {
    const isAboutKey = (finding: Finding): boolean =>
        finding.type === "change" && ABOUT_THE_KEY.has(familyOf(finding.change.kind));
    const decided = cautious.filter(
        (finding): finding is ChangeFinding => finding.type === "change" && !isAboutKey(finding),
    );
    const insideBlocks = entered.flatMap((finding): Finding[] => {
        if (isAboutKey(finding)) return [];
        const twin = decided.find(({ id }) => id === finding.id);
        if (!twin || finding.type === "gap") return [finding];
        const places = finding.places.filter((place) => !twin.places.includes(place));
        return places.length > 0 ? [findingFor({ ...finding, places }, analyzer.settings)] : [];
    });
    return [...written.filter(isAboutKey), ...insideBlocks, ...decided];
}

/** A doubt about a value that the program writes, and that is almost never worth a look. */
function isFarFetched(
    { id, change, doubt }: ChangeFinding,
    site: InputSite | undefined,
    written: readonly Finding[],
): boolean {
    const value = site?.field?.value;
    if (doubt?.kind !== "unknown-value" || !value) return false;
    // A resource's id is in the form that the provider itself gives it.
    if (value.kind === "output" && /^id$/i.test(value.keys.join("."))) return !ABOUT_THE_KEY.has(familyOf(change.kind));
    // It holds only if the value is undefined, and nothing in the code suggests that. A default is different, because
    // passing on an optional argument is how a component leaves it to the provider.
    return !!value.opaque && familyOf(change.kind) !== "default-changed" && !written.some((other) => other.id === id);
}

/** Any input at all may be in a spread that could not be read. One finding says so, in place of one for each. */
function isHidden({ change, doubt, action }: ChangeFinding, site: InputSite | undefined, inputs: CallInputs): boolean {
    if (doubt?.kind !== "unknown-value" || site?.field) return false;
    if (ABOUT_ABSENCE.has(familyOf(change.kind)) && action !== "none") return false;
    return site ? site.object.open || !!site.object.unsure : !inputs.isWhole();
}

/** `hidden` are the ids of the checks that could not run. `mayBlock` says that a break or a replacement is among them. */
export function unreadInputs({ subject, call }: CallInputs, hidden: string[], mayBlock: boolean): SourceHit {
    return unreadHit({ kind: "unknown-value", resource: subject, path: "", hidden, mayBlock }, call);
}

function unreadHit(gap: GapOf<"unknown-value">, span: Span): SourceHit {
    return hitOf(gapFinding({ ...gap, inSource: true }), span);
}
