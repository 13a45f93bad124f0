// What is said of the whole fleet, once every stack is checked.
import type { UnusedExemption } from "../../model/rollout";
import type { Hits, ScanResult } from "../../model/scan-result";
import { stackNameOf } from "../../model/urns";
import { compareVersions, isBefore } from "../../model/versions";
import type { Exemptions } from "../../verdict/exemptions";
import { candidatesFor, type Exposure } from "./candidates";
import { planRoute } from "./route";
import { adviseTarget, type BugProbe } from "./target-advice";

interface Seen extends Pick<ScanResult, "target" | "findings" | "exempted"> {
    releases: readonly string[];
    /** The releases that the stacks are upgraded from. */
    starts: string[];
    probes: BugProbe[];
}

/** An exemption does not change what a release does, so only the recommended target leaves exempted findings out. */
export function outlookOf(seen: Seen): Pick<ScanResult, "advice" | "candidates" | "route"> {
    const { target, releases, probes } = seen;
    const starts = [...new Set(seen.starts)].sort(compareVersions);
    const everything = [...seen.findings, ...seen.exempted].filter(
        (hits): hits is Hits => hits.finding.type === "change",
    );
    const exposures = [
        ...bugsAmong(everything.filter(({ finding }) => finding.action !== "none")),
        ...probes.flatMap(({ bug, stacks }) => (bug ? { bug, stacks } : [])),
    ];
    const [oldest] = starts;
    const candidates = oldest ? candidatesFor(releases, isBefore(target, oldest) ? target : oldest, exposures) : [];
    const inTarget = bugsAmong(seen.findings).map(({ bug }) => bug);
    const elsewhere = probes.flatMap(({ bug, isOpen }) => (bug && isOpen ? bug : []));
    return {
        advice: adviseTarget({ target, releases, starts, inTarget, elsewhere }),
        candidates,
        route: oldest && isBefore(oldest, target) ? planRoute(everything, candidates, target) : undefined,
    };
}

function bugsAmong(all: Hits[]): Exposure[] {
    return all.flatMap(({ finding, subjects }) =>
        finding.type === "change" && finding.policy === "known-bad-release"
            ? { bug: finding.change, stacks: subjects.flatMap(({ stack }) => stack ?? []) }
            : [],
    );
}

/** `scanned` holds each stack's `project/stack`. */
export function unusedOf(exemptions: Exemptions, scanned: ReadonlySet<string | undefined>): UnusedExemption[] {
    return exemptions.unused().map((unused) => {
        const stack = stackNameOf(unused.exemption.urn ?? "");
        return { ...unused, stackScanned: !stack || stack.includes("*") || scanned.has(stack) };
    });
}
