// What the page's script draws the findings, the stacks and the releases from.
import { partsOf } from "../../../rules/message";
import type { MessageParts } from "../../../rules/wording";
import { groupBy, remembered } from "../../model/collections";
import type { AnyFinding } from "../../model/finding";
import { parsePosition } from "../../model/position";
import type { Report, Status } from "../../model/report";
import type { Tracked } from "../../model/rollout";
import { shortName } from "../../model/urns";
import { compareVersions } from "../../model/versions";
import { isComplete, statusOf } from "../../verdict/status";
import { printable } from "../escape";
import { isOfWholeUnit } from "../places";
import { PROGRESS_HEADINGS } from "../rollout";
import { countsOf, type Row, type Rows, SECTIONS, type SectionKey, STATUS_LABELS, toneOf } from "../sections";
import { wordingsOf } from "../wordings";

export interface PageStack extends Record<"fix" | "review" | "exempted", number> {
    name: string;
    status: Status;
    versions: string;
    /** The rank of its oldest version among the fleet's. */
    age: number;
    complete: boolean;
}

export interface PageResource {
    /** Both are empty for the config, and `name` is empty for a whole stack. */
    stack: string;
    name: string;
    urn: string;
    source?: string | undefined;
}

export interface PageFinding {
    id: string;
    /** Names it in the address: its id, with its section added if an earlier section has that id. */
    key: string;
    policy?: string;
    links: string[];
    canBeExempted?: boolean;
    /** `resources` are indices into the page's. */
    wordings: { parts?: MessageParts; remark?: string | undefined; resources: number[] }[];
}

export interface PageSection {
    key: string;
    heading: string;
    tone: string | undefined;
    isProgress?: boolean;
    findings: PageFinding[];
}

export interface PageData {
    target: string;
    statuses: Record<Status, string>;
    stacks: PageStack[];
    resources: PageResource[];
    sections: PageSection[];
    /** Oldest first. Their `bugs` are indices into `bugs`. */
    releases: { version: string; bugs: number[] }[];
    bugs: { id: string; parts: MessageParts; links: string[]; stacks: string[] }[];
}

export function pageData(report: Report, sections: ReadonlyMap<SectionKey, Rows>): PageData {
    const { target, units, failOn, rollout } = report;
    const resources = new ResourceTable();
    const keys = new Set<string>();
    const keyFor = (id: string, section: string): string => {
        const key = keys.has(id) ? `${id}~${section}` : id;
        keys.add(id);
        return key;
    };
    const ofFindings = [...sections]
        .filter(([key]) => key !== "disabled")
        .map(([key, rows]): PageSection => {
            const byId = [...groupBy(rows, ({ hit }) => hit.finding.id)];
            const findings = byId.map(([id, same]) => findingOf(same, keyFor(id, key), resources));
            return { key, heading: SECTIONS[key].heading, tone: toneOf(key), findings };
        });
    const ofProgress = Object.entries(PROGRESS_HEADINGS).map(([key, heading]): PageSection => {
        const tracked = rollout?.progress?.[key as keyof typeof PROGRESS_HEADINGS] ?? [];
        const findings = [...groupBy(tracked, ({ id }) => id)].map(([id, same]) => {
            const wordings = [{ resources: same.map((each) => resources.ofTracked(each)) }];
            return { id: printable(id), key: `${id}~${key}`, links: [], wordings };
        });
        return { key, heading, tone: undefined, isProgress: true, findings };
    });
    const versions = [...new Set(units.flatMap((unit) => unit.versions))].sort(compareVersions);
    const candidates = rollout?.candidates ?? [];
    const bugs = [...new Set(candidates.flatMap((candidate) => candidate.bugs))];
    return {
        target,
        statuses: STATUS_LABELS,
        stacks: units.map((unit) => ({
            name: printable(unit.name),
            status: statusOf(unit, failOn),
            versions: unit.versions.join(", "),
            age: versions.indexOf(unit.versions[0] ?? ""),
            complete: unit.isAtTarget || isComplete(unit),
            ...countsOf(unit, failOn),
        })),
        resources: resources.all,
        sections: [...ofFindings, ...ofProgress].filter(({ findings }) => findings.length > 0),
        releases: candidates.map(({ version, bugs: own }) => ({ version, bugs: own.map((bug) => bugs.indexOf(bug)) })),
        bugs: bugs.map(({ finding, stacks }) => ({
            id: finding.id,
            parts: partsOf({ ...finding, places: [], isIgnored: false }),
            links: linksOf(finding),
            stacks: [...stacks].map(({ name }) => printable(name)),
        })),
    };
}

function findingOf(rows: Rows, key: string, resources: ResourceTable): PageFinding {
    const { finding, state } = rows[0].hit;
    const remarkOf = ({ hit: { exemption } }: Row): string | undefined =>
        exemption &&
        printable(`Exempted${exemption.expires ? ` until ${exemption.expires}` : ""}: ${exemption.reason}`);
    return {
        id: finding.id,
        key,
        policy: finding.policy,
        links: linksOf(finding),
        canBeExempted: state === "open" && !!rows[0].unit,
        wordings: [...groupBy(rows, remarkOf)].flatMap(([remark, same]) =>
            wordingsOf(same).map(({ parts, rows }) => ({
                parts,
                remark,
                resources: rows.map((row) => resources.ofRow(row)),
            })),
        ),
    };
}

function linksOf(finding: AnyFinding): string[] {
    const links = finding.type === "change" ? finding.change.note?.links : undefined;
    return (links ?? []).filter((link) => link.startsWith("https://"));
}

/** Each resource is stored once, however many findings it has. */
class ResourceTable {
    readonly all: PageResource[] = [];
    private readonly indices = new Map<string, number>();

    ofRow(row: Row): number {
        const {
            hit: { at },
            unit,
        } = row;
        const { urn, position } = "urn" in at ? at : { urn: "", position: undefined };
        const stack = unit?.name ?? "";
        if (unit && isOfWholeUnit(row)) return this.add(stack, `${urn.split("::", 2).join("::")}::*`, "", undefined);
        return this.add(stack, urn, shortName(urn), parsePosition(position));
    }

    ofTracked({ stack, urn, source }: Tracked): number {
        return this.add(stack, urn, shortName(urn), source);
    }

    private add(stack: string, urn: string, name: string, at: Tracked["source"]): number {
        return remembered(this.indices, `${stack} ${urn}`, () => {
            const source = at && printable(`${at.file}:${at.line}`);
            return this.all.push({ stack: printable(stack), name: printable(name), urn, source }) - 1;
        });
    }
}
