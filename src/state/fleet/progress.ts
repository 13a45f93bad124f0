// Compares a scan with an earlier report. A finding is called fixed only where this scan would have seen it.
import { groupBy } from "../../model/collections";
import type { AnyFinding } from "../../model/finding";
import { idOf } from "../../model/ids";
import { parsePosition } from "../../model/position";
import type { StackUnit } from "../../model/report";
import type { EarlierFinding, EarlierReport, FleetProgress, Tracked } from "../../model/rollout";

/** `disabled` are the policies whose findings this scan left out. */
export function progressSince(earlier: EarlierReport, stacks: StackUnit[], disabled: readonly string[]): FleetProgress {
    const { target, isFirstVersion } = earlier;
    const progress: FleetProgress = { target, isFirstVersion, new: [], fixed: [], open: [], notRechecked: [] };
    const current = currentNames(earlier, stacks);
    const [known, lost] = partition(earlier.findings, ({ stack }) => current.has(stack));
    const before = known.map((finding) => ({ ...finding, stack: current.get(finding.stack) ?? "" }));
    const unmatched = new Set(before);
    const byResource = groupBy(before, ({ stack, urn }) => `${stack} ${urn}`);
    const byStack = groupBy(before, ({ stack }) => stack);
    const blind = new Set<string>();

    for (const { name: stack, hits } of stacks) {
        for (const { finding, at, state } of hits) {
            if (state === "disabled") continue;
            const isOfStack = finding.type === "gap" && finding.scope !== "resource";
            const key = isOfStack ? stack : `${stack} ${at.urn}`;
            if (finding.type === "gap" && finding.loss !== "none") blind.add(key);
            const match = (isOfStack ? byStack : byResource)
                .get(key)
                ?.find((old) => unmatched.has(old) && isSame(finding, old));
            if (match) unmatched.delete(match);
            if (finding.action === "none") continue;
            const exempted = state === "exempted" || undefined;
            const tracked: Tracked = {
                id: finding.id,
                stack,
                urn: at.urn,
                source: parsePosition(at.position),
                exempted,
            };
            (match && !match.isIdle ? progress.open : progress.new).push(tracked);
        }
    }

    const isRehearsed = stacks.some(({ rehearsal }) => rehearsal);
    const wasNotSought = ({ stack, urn, policy, needsRehearsal }: EarlierFinding): boolean =>
        (policy !== "coverage" && (blind.has(stack) || blind.has(`${stack} ${urn}`))) ||
        disabled.includes(policy) ||
        (needsRehearsal && !isRehearsed);
    const [unseen, gone] = partition([...unmatched], wasNotSought);
    return { ...progress, fixed: toTracked(gone), notRechecked: toTracked([...lost, ...unseen]) };
}

/** An id gains or loses its `@<release>` when the upgrade's ends move. */
function isSame(finding: AnyFinding, { id, release }: EarlierFinding): boolean {
    if (id === finding.id) return true;
    if (finding.type !== "change" || release !== finding.change.release) return false;
    return [true, false].some((versioned) => id === idOf({ ...finding.change, versioned }));
}

/** Each earlier stack's name today. One that is empty, or shares its name, goes by its file, and is matched by that. */
function currentNames({ stacks: earlier }: EarlierReport, stacks: StackUnit[]): Map<string, string> {
    const names = new Set(stacks.map(({ name }) => name));
    const byFile = new Map(stacks.map((stack) => [stack.file, stack]));
    const goesByFile = ({ name, file }: { name: string; file: string }): boolean => file.endsWith(name);
    const current = new Map<string, string>();
    for (const old of earlier) {
        const sameFile = byFile.get(old.file);
        if (sameFile && (goesByFile(old) || goesByFile(sameFile))) current.set(old.name, sameFile.name);
        else if (names.has(old.name)) current.set(old.name, old.name);
    }
    return current;
}

function toTracked(findings: EarlierFinding[]): Tracked[] {
    return findings
        .filter(({ isIdle }) => !isIdle)
        .map(({ id, stack, urn, source, exempted }) => ({ id, stack, urn, source, exempted }));
}

function partition<Item>(items: Item[], test: (item: Item) => boolean): [Item[], Item[]] {
    const groups = groupBy(items, test);
    return [groups.get(true) ?? [], groups.get(false) ?? []];
}
