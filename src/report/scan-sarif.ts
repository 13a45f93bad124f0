import { createHash } from "node:crypto";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Invocation, Location, PhysicalLocation, ReportingDescriptor, Result, Tool } from "sarif";
import { POLICY_DETAILS } from "../../rules/policies";
import { groupBy } from "../model/collections";
import type { Finding, OutputFinding } from "../model/finding";
import { isUnchecked } from "../model/finding";
import { isInLibrary, parsePosition } from "../model/position";
import type { Hits, ScanResult, Subject } from "../model/scan-result";
import type { Exemption } from "../model/settings";
import { sarifName, sarifText, toJson } from "./escape";
import { packageVersion } from "./package-version";
import { worstFirst } from "./ranking";
import { jsonList } from "./scan-json";
import { adviceSentences, measuredSentence } from "./sentences";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

type Reported = Hits<Finding | OutputFinding> & { exemption?: Exemption };

export function* scanSarif(result: ScanResult): Iterable<string> {
    const reported: Reported[] = [...worstFirst(result.findings), ...worstFirst(result.exempted)];
    const rules = [...groupBy(reported, ({ finding }) => finding.id).values()].map(([{ finding }]) =>
        descriptorOf(finding),
    );
    const tool: Tool = { driver: { name: "gcp-upgrade", version: packageVersion(), rules } };
    const run = toJson({ tool, invocations: [invocationOf(result)] });
    yield `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[${run.slice(0, -1)}`;
    yield* jsonList("results", resultLines(reported, result));
    yield "}]}\n";
}

function descriptorOf(finding: Finding | OutputFinding): ReportingDescriptor {
    const { id, policy } = finding;
    const { description, remediationSteps } = POLICY_DETAILS[policy];
    return {
        id,
        shortDescription: { text: id },
        fullDescription: { text: description },
        help: { text: `${remediationSteps} For the evidence, run: gcp-upgrade explain ${id}` },
        helpUri: finding.type === "change" ? finding.change.note?.links[0] : undefined,
    };
}

function invocationOf(result: ScanResult): Invocation {
    const exitCode = result.exitCode;
    const notes = [...adviceSentences(result), ...measuredSentence(result)];
    return {
        executionSuccessful: exitCode !== 2,
        exitCode,
        toolExecutionNotifications: [
            ...result.unreadable.map(({ file, cause }) => ({
                level: "error" as const,
                message: { text: `Cannot scan ${sarifName(file)}: ${sarifName(cause)}.` },
                locations: [{ physicalLocation: physicalLocation(file) }],
            })),
            ...notes.map((text) => ({ level: "note" as const, message: { text } })),
        ],
    };
}

function* resultLines(reported: Reported[], { failOn }: ScanResult): Iterable<string> {
    for (const { finding, subjects, exemption } of reported) {
        const { id, policy, message } = finding;
        const isMild = finding.action === "none";
        const level = isUnchecked(finding) || failOn.includes(policy) ? "error" : isMild ? "note" : "warning";
        for (const subject of subjects) {
            const { urn, stack } = subject;
            const result: Result = {
                ruleId: id,
                level,
                message: { text: urn ? `${sarifText(message)} Resource: ${sarifName(urn)}` : sarifName(message) },
                locations: stack && [locationOf(subject, stack.file)],
                partialFingerprints: { "finding/v1": createHash("sha256").update(`${id} ${urn}`).digest("hex") },
                suppressions: exemption && [{ kind: "external", justification: exemption.reason }],
                properties: { policy, action: finding.action, stack: stack?.name },
            };
            yield toJson(result);
        }
    }
}

/** The program's line where state has it, else the state file. */
function locationOf({ urn, position }: Subject, stateFile: string): Location {
    const source = parsePosition(position);
    const isOwn = source && !isInLibrary(source.file);
    return {
        physicalLocation: isOwn ? physicalLocation(source.file, source.line) : physicalLocation(stateFile),
        logicalLocations: [{ fullyQualifiedName: urn, kind: "resource" }],
    };
}

function physicalLocation(file: string, startLine = 1): PhysicalLocation {
    // The round trip through bytes mends a lone surrogate, which encodeURIComponent refuses.
    const segments = Buffer.from(file).toString().split(/[\\/]/).map(encodeURIComponent);
    const uri = path.isAbsolute(file)
        ? `file://${pathToFileURL(file).pathname.replace(/[[\]|^]/g, encodeURIComponent)}`
        : segments.join("/");
    return { artifactLocation: { uri }, region: { startLine } };
}
