// The top of a report: the verdict, and the few sentences that qualify it.
import { code, listed } from "../../rules/phrases";
import { groupBy } from "../model/collections";
import { OUTCOMES } from "../model/rehearsal";
import type { Report, Status, Unit } from "../model/report";
import { exitCodeOf, hidesHarm, isHarmful, statusOf } from "../verdict/status";
import { type Block, count, text, title } from "./document";
import { rolloutBlocks } from "./rollout";
import { askingRows, type Rows, SECTIONS, type SectionKey, toneOf } from "./sections";

type Sections = ReadonlyMap<SectionKey, Rows>;

export function headline(report: Report): Block {
    const { kind, units, target, failOn } = report;
    const byStatus = groupBy(units, (unit) => statusOf(unit, failOn));
    const share = (status: Status): string => {
        const amount = byStatus.get(status)?.length;
        return `${amount} of ${count(units.length, kind)} ${amount === 1 ? "needs" : "need"}`;
    };
    const [goal, exitCode] = [`pulumi-gcp ${target}`, exitCodeOf(report)];
    const unchecked = "not everything could be checked";
    if (units.length === 0 && exitCode === 2) return title("bad", `Nothing was checked: no ${kind} could be read.`);
    if (byStatus.has("needs-fixes"))
        return title(
            "bad",
            `Not ready for ${goal}: ${share("needs-fixes")} fixes${exitCode === 2 ? `, and ${unchecked}` : ""}.`,
        );
    if (exitCode === 2) return title("warning", `Cannot call this ready for ${goal}: ${unchecked}.`);
    if (exitCode === 1)
        return title("bad", `Not ready for ${goal}: \`--fail-on\` includes coverage, which has findings.`);
    if (byStatus.has("review")) return title("warning", `Before you move to ${goal}, ${share("review")} a review.`);
    if (byStatus.has("ready")) return title("good", `Ready for ${goal}: nothing to fix.`);
    return title(
        "good",
        byStatus.has("at-target") ? `Already at or past ${goal}.` : `Nothing to upgrade: no ${kind} uses gcp.`,
    );
}

export function* summaryBlocks(report: Report, sections: Sections): Iterable<Block> {
    const { kind, units } = report;
    if (units.length === 0) return;
    const size = units.reduce((sum, unit) => sum + unit.size, 0);
    const checked = `Checked ${count(size, kind === "stack" ? "gcp resource" : "gcp call")} in ${count(units.length, kind)}.`;
    const tallies = [...sections]
        .filter(([key]) => toneOf(key) || key === "exempted")
        .map(([key, rows]) => `${rows.length} ${SECTIONS[key].tally}`);
    yield text(checked, tallies.length > 0 ? ` Findings: ${tallies.join(", ")}.` : "");
    for (const sentence of [
        ...(kind === "program" ? fixingSentence(sections) : []),
        ...configSentences(report, sections),
    ])
        yield text(sentence);
    const secrets = sections.get("possible")?.filter(({ hit }) => hidesHarm(hit)).length;
    if (secrets)
        yield text(
            `An encrypted secret decides ${count(secrets, "finding")}. Scan an export made with \`--show-secrets\`.`,
        );
    yield* rolloutBlocks(report);
    for (const sentence of caveatsOf(report)) yield text(sentence);
    if (units.some((unit) => unit.kind === "stack" && unit.rehearsal))
        yield text(`Rehearsed on the plugin of ${report.target}: ${outcomesOf(units)}.`);
}

function fixingSentence(sections: Sections): string[] {
    const byWhen = groupBy(askingRows(sections), ({ hit }) => hit.fixing?.when);
    const [now, bump, never] = (["now", "bump", "never"] as const).map((when) => byWhen.get(when)?.length);
    const shares = [
        now && `${now} can be fixed automatically with \`gcp-upgrade fix\``,
        bump && `${bump} can be fixed with \`gcp-upgrade fix --bump\``,
        never && `${never} ${never === 1 ? "needs" : "need"} a manual edit or a decision`,
    ].flatMap((share) => share || []);
    return shares.length > 0 ? [`Of these, ${listed(shares, "and")}.`] : [];
}

function configSentences({ notices }: Report, sections: Sections): string[] {
    const accepted = sections.get("exempted")?.filter(({ hit }) => isHarmful(hit)).length;
    const byPolicy = groupBy(sections.get("disabled") ?? [], ({ hit }) => hit.finding.policy);
    const disabled = [...byPolicy].map(([policy, { length }]) => `${length} of ${policy}`).join(", ");
    return [
        accepted && `${count(accepted, "exempted finding")} can still break or replace a resource on the target.`,
        notices.length > 0 && `The config has ${count(notices.length, "problem")}: see "Not checked".`,
        disabled && `The config disables a policy, so these findings are not listed: ${disabled}.`,
    ].flatMap((sentence) => sentence || []);
}

/** What holds for the whole upgrade, and changes no status. */
export function caveatsOf(report: Report): string[] {
    const migrating = report.units.filter(({ migratesState }) => migratesState.length > 0);
    const types = [...new Set(migrating.flatMap(({ migratesState }) => migratesState))].sort();
    const migration =
        `This upgrade converts the saved state of ${listed(types.map(code), "and")} in ${count(migrating.length, report.kind)}, ` +
        "and an older release cannot undo that. Keep a `pulumi stack export` from before you deploy.";
    return [...(types.length > 0 ? [migration] : []), ...measuredSentence(report)];
}

export function measuredSentence({ measuredUpTo }: Pick<Report, "measuredUpTo">): string[] {
    if (!measuredUpTo) return [];
    return [
        `Defaults, validation and replacement were measured only up to ${measuredUpTo}. Read the first preview on the new version.`,
    ];
}

export function outcomesOf(units: Unit[]): string {
    const counts = units.map((unit) => (unit.kind === "stack" ? unit.rehearsal : undefined));
    return OUTCOMES.map((kind) => `${counts.reduce((sum, each) => sum + (each?.[kind] ?? 0), 0)} ${kind}`).join(", ");
}
