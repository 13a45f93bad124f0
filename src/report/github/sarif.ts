import path from "node:path";
import type { Invocation, Notification, ReportingDescriptor, Result, Tool } from "sarif";
import { messageOf } from "../../../rules/message";
import { POLICY_DETAILS } from "../../../rules/policies";
import { groupBy } from "../../model/collections";
import { sha256 } from "../../model/digest";
import { type AnyFinding, placeOf } from "../../model/finding";
import type { Report } from "../../model/report";
import { exitCodeOf, fails, hidesHarm } from "../../verdict/status";
import { count } from "../document";
import { jsonList, sarifName, sarifText, toJson } from "../escape";
import { packageVersion } from "../package-version";
import { shownFile } from "../places";
import { unreadOf } from "../report-document";
import { adviceSentence } from "../rollout";
import { type Row, type Rows, rowsOf } from "../sections";
import { caveatsOf } from "../summary";
import { type Repository, SarifPlaces } from "./sarif-places";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/** GitHub refuses a run with more results than the first, and shows no more than the second. */
const MOST_RESULTS = 25_000;
const MOST_SHOWN = 5000;
/** GitHub shows no more locations than this for one result. */
const MOST_RELATED = 100;

/** Only an open finding becomes an alert, because GitHub ignores `suppressions`. `all` adds those that ask for nothing. */
export function* reportSarif(report: Report, repository: Repository, all: boolean): Iterable<string> {
    const { failOn } = report;
    const rows = rowsOf(report);
    const open = rows.filter(({ hit }) => hit.state === "open" && hit.finding.type !== "output");
    const reported = open.filter(({ hit }) => all || hit.finding.action !== "none" || fails(hit, failOn));
    const places = new SarifPlaces(repository, reported);
    // GitHub takes results with one rule on one line for one alert, so on a bump's line each id gets one result.
    const keyOf = (row: Row): unknown => {
        const bump = bumpOf(row);
        return bump ? `${bump.file} ${bump.line} ${row.hit.finding.id} ${row.hit.finding.policy}` : row;
    };
    const alerts = [...groupBy(reported, keyOf).values()];
    const kept = alerts.slice(0, MOST_RESULTS);

    const exempted = rows.filter(({ hit }) => hit.state === "exempted").length;
    const notes = [
        ...adviceSentence(report),
        ...caveatsOf(report),
        ...places.caveats(),
        open.length > reported.length &&
            `Left out the findings that need no action (${open.length - reported.length}). --all includes them.`,
        alerts.length > kept.length &&
            `Left out the mildest ${alerts.length - kept.length} of ${alerts.length} results, which is over GitHub's limit. --format json has them all.`,
        alerts.length > MOST_SHOWN && `GitHub shows only the first ${MOST_SHOWN} results.`,
        exempted > 0 && `Left out ${count(exempted, "exempted finding")}, so that no alert is opened.`,
    ].flatMap((note) => note || []);
    const rules = [...groupBy(kept, ([{ hit }]) => hit.finding.id).values()].map(([[{ hit }]]) => ruleOf(hit.finding));
    const tool: Tool = { driver: { name: "gcp-upgrade", version: packageVersion(), rules } };
    const head = toJson({ tool, invocations: [invocationOf(report, notes, places)] });
    yield `{"$schema":"${SCHEMA}","version":"2.1.0","runs":[${head.slice(0, -1)}`;
    yield* jsonList(
        "results",
        kept.map((alert) => toJson(resultOf(alert, report, places))),
    );
    yield "}]}\n";
}

/** A pull request shows only the alerts on lines that it changes, and a bump changes only the manifest. */
function bumpOf({ unit }: Row): { file: string; line: number } | undefined {
    return unit?.kind === "program" ? unit.bumpedAt : undefined;
}

function ruleOf(finding: AnyFinding): ReportingDescriptor {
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

function invocationOf(report: Report, notes: string[], places: SarifPlaces): Invocation {
    const exitCode = exitCodeOf(report);
    const errors = unreadOf(report).map(
        (problem): Notification => ({
            level: "error",
            message: { text: sarifName(`Could not check ${shownFile(problem, report.kind)}: ${problem.reason}.`) },
            locations: [{ physicalLocation: places.physical(problem) }],
        }),
    );
    const remarks = notes.map((note): Notification => ({ level: "note", message: { text: sarifName(note) } }));
    return { executionSuccessful: exitCode !== 2, exitCode, toolExecutionNotifications: [...errors, ...remarks] };
}

function resultOf(rows: Rows, { failOn }: Report, places: SarifPlaces): Result {
    const [row] = rows;
    const { hit, unit } = row;
    const { finding, at, fixing } = hit;
    const { id, policy, action } = finding;
    const urn = "urn" in at ? at.urn : undefined;
    const bump = bumpOf(row);
    const related = bump ? rows.slice(0, MOST_RELATED).map((each) => places.of(each)) : [];
    const links = related.map(
        ({ file, line }, index) => `[${sarifName(`${places.shown(file)}:${line}`)}](${index + 1})`,
    );
    const more = rows.length > MOST_RELATED ? ` and ${rows.length - MOST_RELATED} more` : "";
    // A message about the config quotes the user's own text.
    const message = (unit ? sarifText : sarifName)(
        messageOf(finding, unit?.kind === "program" ? unit.spellerFor : undefined),
    );
    const identity =
        "urn" in at
            ? at.urn
            : [unit?.name, path.relative(places.root, at.file), at.resource, placeOf(finding)].join(" ");
    return {
        ruleId: id,
        level: hidesHarm(hit) || fails(hit, failOn) ? "error" : action === "none" ? "note" : "warning",
        message: {
            text: `${bump ? `${links.join(", ")}${more}: ` : ""}${message}${urn ? ` Resource: ${sarifName(urn)}` : ""}`,
        },
        locations: [
            {
                physicalLocation: places.physical(bump ?? places.of(row)),
                logicalLocations: urn ? [{ fullyQualifiedName: urn, kind: "resource" }] : undefined,
            },
        ],
        relatedLocations:
            bump && related.map((place, index) => ({ id: index + 1, physicalLocation: places.physical(place) })),
        // No `primaryLocationLineHash`: upload-sarif computes that itself, and warns about each one that differs.
        partialFingerprints: { "finding/v1": sha256(`${id} ${identity}`) },
        properties: {
            policy,
            action,
            stack: unit?.kind === "stack" ? unit.name : undefined,
            fixable: fixing && fixing.when !== "never",
        },
    };
}
