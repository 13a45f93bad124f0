// A SARIF 2.1.0 log that GitHub's code scanning accepts. `scan` and `check` both write theirs through this.
import { createHash } from "node:crypto";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Invocation, PhysicalLocation, ReportingDescriptor, Result, Tool } from "sarif";
import { POLICY_DETAILS } from "../../../rules/policies";
import { groupBy } from "../../model/collections";
import type { PolicyName } from "../../model/policies";
import { count } from "../document";
import { sarifName, toJson } from "../escape";
import { packageVersion } from "../package-version";
import { jsonList } from "../scan-json";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/** GitHub refuses a run with more results than the first, and shows no more than the second. */
export const MOST_RESULTS = 25_000;
const MOST_SHOWN = 5000;

export interface Alert {
    id: string;
    policy: PolicyName;
    level: "error" | "warning" | "note";
    /** Already through `sarifText` or `sarifName`. */
    text: string;
    /** Absolute, or relative to the working folder. GitHub refuses a log in which any result lacks a place. */
    at: { file: string; line?: number | undefined; column?: number | undefined };
    /** Tells it from other alerts of this id, and stays the same when lines move. */
    identity: string;
    urn?: string | undefined;
    link?: string | undefined;
    properties?: Record<string, unknown>;
}

export interface SarifRun {
    /** The repository's root. GitHub resolves every path from there. */
    root: string;
    exitCode: number;
    /** Worst first, since the end is what a limit cuts. */
    alerts: Iterable<Alert>;
    /** Only counted: GitHub ignores `suppressions`, and would open an alert for each. */
    exempted: number;
    /** What could not be read. Each `text` is a plain sentence. */
    problems: { file?: string | undefined; text: string }[];
    notes: string[];
}

export function* sarifLog(run: SarifRun): Iterable<string> {
    const alerts: Alert[] = [];
    let total = 0;
    for (const alert of run.alerts) if (++total <= MOST_RESULTS) alerts.push(alert);
    const rules = [...groupBy(alerts, ({ id }) => id).values()].map(([first]) => descriptorOf(first));
    const tool: Tool = { driver: { name: "gcp-upgrade", version: packageVersion(), rules } };
    const head = toJson({ tool, invocations: [invocationOf(run, total)] });
    yield `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[${head.slice(0, -1)}`;
    yield* jsonList("results", resultLines(alerts, run.root));
    yield "}]}\n";
}

function descriptorOf({ id, policy, link }: Alert): ReportingDescriptor {
    const { description, remediationSteps } = POLICY_DETAILS[policy];
    return {
        id,
        shortDescription: { text: id },
        fullDescription: { text: description },
        help: { text: `${remediationSteps} For the evidence, run: gcp-upgrade explain ${id}` },
        helpUri: link,
    };
}

function invocationOf({ root, exitCode, exempted, problems, notes }: SarifRun, total: number): Invocation {
    const notice = (level: Alert["level"], text: string) => ({ level, message: { text: sarifName(text) } });
    const cut = `Left out the mildest ${total - MOST_RESULTS} of ${total} results, which is over GitHub's limit. --format json has them all.`;
    const remarks = [
        ...notes,
        ...(total > MOST_SHOWN ? [`GitHub shows only the first ${MOST_SHOWN} results.`] : []),
        ...(exempted > 0 ? [`Left out ${count(exempted, "exempted finding")}, so that no alert is opened.`] : []),
    ];
    return {
        executionSuccessful: exitCode !== 2,
        exitCode,
        toolExecutionNotifications: [
            ...problems.map(({ file, text }) => ({
                ...notice("error", text),
                locations: file === undefined ? undefined : [{ physicalLocation: physicalLocation({ file }, root) }],
            })),
            ...(total > MOST_RESULTS ? [notice("warning", cut)] : []),
            ...remarks.map((text) => notice("note", text)),
        ],
    };
}

function* resultLines(alerts: Alert[], root: string): Iterable<string> {
    const seen = new Map<string, number>();
    for (const { id, policy, level, text, at, identity, urn, properties } of alerts) {
        const hash = createHash("sha256").update(`${id} ${identity}`).digest("hex");
        const occurrence = (seen.get(hash) ?? 0) + 1;
        seen.set(hash, occurrence);
        const result: Result = {
            ruleId: id,
            level,
            message: { text },
            locations: [
                {
                    physicalLocation: physicalLocation(at, root),
                    logicalLocations: urn ? [{ fullyQualifiedName: urn, kind: "resource" }] : undefined,
                },
            ],
            // GitHub reads only the second, and without it takes the resources of one line for one alert.
            partialFingerprints: { "finding/v1": hash, primaryLocationLineHash: `${hash.slice(0, 16)}:${occurrence}` },
            properties: { policy, ...properties },
        };
        yield toJson(result);
    }
}

function physicalLocation({ file, line = 1, column }: Alert["at"], root: string): PhysicalLocation {
    const relative = path.relative(root, file);
    // The round trip through bytes mends a lone surrogate, which encodeURIComponent refuses.
    const segments = Buffer.from(relative).toString().split(path.sep);
    const uri =
        segments[0] === ".." || path.isAbsolute(relative)
            ? `file://${pathToFileURL(file).pathname.replace(/[[\]|^]/g, encodeURIComponent)}`
            : segments.map(encodeURIComponent).join("/") || ".";
    return { artifactLocation: { uri }, region: { startLine: line, startColumn: column } };
}
