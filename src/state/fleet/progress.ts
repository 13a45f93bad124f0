// Compares a scan with an earlier report. A finding is called fixed only where this scan would have seen it.
import { groupBy } from "../../model/collections";
import type { Finding, OutputFinding } from "../../model/finding";
import { idOf } from "../../model/ids";
import type { EarlierFinding, EarlierReport, Progress, Tracked } from "../../model/rollout";
import type { Hits, ScanResult, StackResult } from "../../model/scan-result";

type AnyFinding = Finding | OutputFinding;
type Scanned = Pick<ScanResult, "stacks" | "findings" | "exempted" | "outputs" | "rehearsed">;

/** `disabled` are the policies whose findings this scan left out. */
export function progressSince(earlier: EarlierReport, now: Scanned, disabled: readonly string[]): Progress {
    const { target, isFirstVersion } = earlier;
    const progress: Progress = { target, isFirstVersion, new: [], fixed: [], open: [], notRechecked: [] };
    const current = currentNames(earlier, now.stacks);
    const [known, lost] = partition(earlier.findings, ({ stack }) => current.has(stack));
    const before = known.map((finding) => ({ ...finding, stack: current.get(finding.stack) ?? "" }));
    const unmatched = new Set(before);
    const byResource = groupBy(before, ({ stack, urn }) => `${stack} ${urn}`);
    const byStack = groupBy(before, ({ stack }) => stack);
    const blind = new Set<string>();

    for (const { finding, subjects, exemption } of everyHit(now)) {
        const isOfStack = finding.type === "gap" && finding.scope !== "resource";
        const isSame = sameAs(finding);
        for (const { stack, urn } of subjects) {
            if (!stack) continue;
            const key = isOfStack ? stack.name : `${stack.name} ${urn}`;
            if (finding.type === "gap" && finding.loss !== "none") blind.add(key);
            const match = (isOfStack ? byStack : byResource).get(key)?.find((old) => unmatched.has(old) && isSame(old));
            if (match) unmatched.delete(match);
            if (finding.action === "none") continue;
            const tracked: Tracked = { id: finding.id, stack: stack.name, urn, exempted: exemption ? true : undefined };
            (match && !match.isIdle ? progress.open : progress.new).push(tracked);
        }
    }

    const wasNotSought = ({ stack, urn, policy, needsRehearsal }: EarlierFinding): boolean =>
        (policy !== "coverage" && (blind.has(stack) || blind.has(`${stack} ${urn}`))) ||
        disabled.includes(policy) ||
        (needsRehearsal && !now.rehearsed);
    const [unseen, gone] = partition([...unmatched], wasNotSought);
    return { ...progress, fixed: toTracked(gone), notRechecked: toTracked([...lost, ...unseen]) };
}

function everyHit({ findings, exempted, outputs }: Scanned): (Hits<AnyFinding> & { exemption?: unknown })[] {
    const ofOutputs = outputs.flatMap(({ findings, subjects }) => findings.map((finding) => ({ finding, subjects })));
    return [...findings, ...exempted, ...ofOutputs];
}

/** An id gains or loses its `@<release>` when the upgrade's ends move. */
function sameAs(finding: AnyFinding): (old: EarlierFinding) => boolean {
    if (finding.type !== "change") return ({ id }) => id === finding.id;
    const { change } = finding;
    const spellings = [true, false].map((versioned) => idOf({ ...change, versioned }));
    return ({ id, release }) => id === finding.id || (release === change.release && spellings.includes(id));
}

/** Each earlier stack's name today. One that is empty, or shares its name, goes by its file, and is matched by that. */
function currentNames({ stacks: earlier }: EarlierReport, stacks: StackResult[]): Map<string, string> {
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
        .map(({ id, stack, urn, exempted }) => ({ id, stack, urn, exempted }));
}

function partition<Item>(items: Item[], test: (item: Item) => boolean): [Item[], Item[]] {
    const groups = groupBy(items, test);
    return [groups.get(true) ?? [], groups.get(false) ?? []];
}
