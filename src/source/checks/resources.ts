// Runs the pack's own rules on one constructor call.
import { findingFor } from "../../../rules/classify";
import { repairFor } from "../../fix/repairs";
import { Refusal } from "../../fix/splice";
import { type ChangeKind, familyOf } from "../../model/change";
import type { ChangeFinding, Finding } from "../../model/finding";
import { PROVIDER, PROVIDER_TOKEN } from "../../model/names";
import { leafOf, parentOf } from "../../model/paths";
import type { Context, Draft } from "./context";
import { draftOf } from "./drafts";
import type { CallInputs, InputSite, View } from "./inputs";
import { checkAgainst } from "./saved-state";

/** A compiler refuses these wherever the key is written, whatever it holds. */
const ABOUT_THE_KEY = new Set<ChangeKind>(["input-removed", "type-changed", "deprecated"]);
/** These hold where an input is left out. */
const ABOUT_ABSENCE = new Set<ChangeKind>(["default-changed", "input-required"]);

export function tokenOf(resource: string): string {
    const [module, name] = [parentOf(resource), leafOf(resource)];
    return resource === PROVIDER
        ? PROVIDER_TOKEN
        : `gcp:${module}/${name.charAt(0).toLowerCase()}${name.slice(1)}:${name}`;
}

/** `name` is the resource's name in Pulumi, if that is a constant. */
export function checkResource(
    inputs: CallInputs,
    name: string | undefined,
    isRead: boolean,
    context: Context,
): Draft[] {
    const type = tokenOf(inputs.subject);
    const saved = context.state.resourcesFor(inputs.subject, name);
    const run = (view: View): readonly Finding[] => checkAgainst(saved, type, inputs.plain(view), isRead, context);
    const written = run("written");
    const findings = inputs.hasOptional ? merge(written, run("entered"), run("cautious"), context) : written;

    const drafts: Draft[] = [];
    const hidden = new Map<string, number>();
    for (const finding of findings) {
        if (finding.type === "gap") {
            const { gap } = finding;
            const block =
                gap.kind === "unknown-value" ? inputs.sitesOf(gap.path).find(({ field }) => field) : undefined;
            if (gap.kind !== "unknown-value") drafts.push(draftOf(finding, inputs.call));
            else if (block) drafts.push(unresolvedBlock(finding, gap.path, block));
            else hidden.set(finding.id, gap.checks);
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
            if (isHidden(finding, site, inputs)) hidden.set(finding.id, 1);
            else {
                const single =
                    finding.places.length > 1
                        ? findingFor({ ...finding, places: [place] }, context.analyzer.settings)
                        : finding;
                const draft = draftOf(single, site?.at ?? inputs.call);
                draft.repair = repairFor(single, site, inputs, saved, context);
                drafts.push(draft);
            }
        }
    }
    if (hidden.size > 0)
        drafts.push(
            unresolvedInputs(
                inputs,
                [...hidden.values()].reduce((sum, checks) => sum + checks),
            ),
        );
    for (const draft of drafts) {
        draft.type = type;
        draft.resource = name;
        draft.message = context.dialect.speak(draft.message, inputs.subject);
    }
    return drafts;
}

/** Each view answers what it is right about. */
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

/** Any input at all may be in a spread that could not be read. One finding says so, in place of one for each. */
function isHidden({ change, doubt, action }: ChangeFinding, site: InputSite | undefined, inputs: CallInputs): boolean {
    if (doubt?.kind !== "unknown-value" || site?.field) return false;
    if (ABOUT_ABSENCE.has(familyOf(change.kind)) && action !== "none") return false;
    return site ? site.object.open || !!site.object.unsure : !inputs.isWhole();
}

const UNREAD = new Refusal("the value could not be read");
const SCAN_CAN = "`gcp-upgrade scan` and the policy pack see the real values.";

export function unresolvedInputs({ subject, call }: CallInputs, checks: number): Draft {
    const message = `Some inputs come from code that could not be followed, so ${countOf(checks)} could not run. ${SCAN_CAN}`;
    return {
        id: `unknown-value:${subject}`,
        policy: "coverage",
        action: "none",
        message,
        certain: true,
        partial: true,
        at: call,
        repair: UNREAD,
    };
}

function unresolvedBlock(finding: Finding, path: string, { at }: InputSite): Draft {
    const message = `\`${path}\` comes from code that could not be followed, so the checks inside it could not run. ${SCAN_CAN}`;
    return { ...draftOf(finding, at), message, repair: UNREAD };
}

function countOf(checks: number): string {
    return checks === 1 ? "one check" : `${checks} checks`;
}
