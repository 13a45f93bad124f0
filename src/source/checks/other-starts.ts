// A check compares one release with the target, and so misses a name that this release does not have. A program can
// still use such a name: its version range installs a later release, or it was bumped already and not yet fixed.
import { stateAt } from "../../dataset/timeline";
import { groupBy } from "../../model/collections";
import { leafOf } from "../../model/paths";
import { isBefore, majorOf } from "../../model/versions";
import type { Program } from "../syntax/program";
import type { SdkUses } from "../syntax/sdk-uses";
import { checkUses } from "./calls";
import type { Context } from "./context";
import type { SourceHit } from "./hits";

/** `path` is "" for the whole resource or function, and `start` is the last release before it goes or changes type. */
interface LostName {
    subject: string;
    path: string;
    start: string;
}

const LOSES = /-(removed|renamed|read-only|retyped)$|^(type|shape)-changed$/;

/** `hits` are those of `context`. `startingAt` gives the same context with another deployed release. */
export function withOtherStarts(
    hits: SourceHit[],
    uses: SdkUses,
    program: Program,
    context: Context,
    startingAt: (release: string) => Context,
): SourceHit[] {
    const { dataset, dialect, newest, from, to } = context;
    const more: SourceHit[] = [];
    let kept = hits;
    const last =
        newest &&
        (isBefore(newest, to) ? newest : dataset.sdk.versions.findLast((each) => majorOf(each) < majorOf(to)));
    if (last && isBefore(from, last)) {
        const fromLast = checkUses(uses, startingAt(last)).hits;
        const ids = new Set(fromLast.map(({ finding }) => finding.id));
        // A resource that arrives inside the range is not unknown.
        kept = hits.filter(
            ({ finding }) => finding.type !== "gap" || finding.gap.kind !== "unknown-resource" || ids.has(finding.id),
        );
        more.push(...fromLast);
    }

    const subjectOf = (path: string[]): string | undefined => dialect.subjectAt(path)?.name;
    const isWritten = (name: string): boolean =>
        program.allFiles.some(({ text }) => text.includes(name) || text.includes(dialect.spell(name)));
    const losses = [...new Set(uses.mentions.flatMap(({ path }) => subjectOf(path) ?? []))]
        .flatMap((subject) => dialect.remember(`losses ${subject}`, () => unseenLossesOf(subject, context)))
        .filter(({ path }) => isWritten(leafOf(path)));
    for (const [start, own] of groupBy(losses, (loss) => loss.start)) {
        const isOwn = (path: string[]): boolean => own.some(({ subject }) => subject === subjectOf(path));
        const ownUses: SdkUses = {
            calls: uses.calls.filter(({ path }) => isOwn(path)),
            reads: uses.reads.filter(({ of }) => isOwn(of.origin)),
            mentions: uses.mentions.filter(({ path }) => isOwn(path)),
            unread: [],
        };
        const isLoss = ({ finding }: SourceHit): boolean =>
            "change" in finding &&
            !finding.doubt &&
            LOSES.test(finding.change.kind) &&
            own.some(({ path }) => path === finding.change.path);
        more.push(...checkUses(ownUses, startingAt(start)).hits.filter(isLoss));
    }

    const keyOf = ({ finding, at }: SourceHit): string => `${finding.id} ${at.file} ${at.line} ${at.column}`;
    const known = new Set(more.length > 0 ? kept.map(keyOf) : []);
    return [...kept, ...more.filter((hit) => !known.has(keyOf(hit)))];
}

/** What the target lacks, or has with another type, and a comparison with `from` does not show. */
function unseenLossesOf(subject: string, { facts, dataset, from, to }: Context): LostName[] {
    const losses: LostName[] = [];
    for (const [path, timeline] of facts.tables.tableOf(subject)?.history(subject) ?? []) {
        const [atStart, atTarget] = [stateAt(timeline, from), stateAt(timeline, to)];
        for (const side of path === "" ? (["token"] as const) : (["input", "output"] as const)) {
            const isOther = (value: string | undefined): boolean =>
                !!value && (side === "token" ? !atTarget?.token : value !== atTarget?.[side]);
            const index = timeline.findLastIndex(([release, state]) => isBefore(release, to) && isOther(state?.[side]));
            const [release] = (index >= 0 && timeline[index + 1]) || [];
            if (!release || isOther(atStart?.[side])) continue;
            // A type that changed before `from` is no part of this upgrade, unless the program has just been bumped.
            const isJustBumped = !isBefore(from, to) && majorOf(release) === majorOf(to);
            if (atTarget?.[side] && !isBefore(from, release) && !isJustBumped) continue;
            const start = dataset.sdk.versions.findLast((each) => isBefore(each, release));
            if (start) losses.push({ subject, path, start });
        }
    }
    return losses;
}
