// Modules and classes that the program names, and that the target spells differently or does not have.
import { familyOf } from "../../model/change";
import { tokenOf } from "../../model/names";
import { isBefore } from "../../model/versions";
import { contains } from "../syntax/positions";
import type { SdkUses } from "../syntax/sdk-uses";
import { textOf } from "../syntax/syntax";
import { classChangeOf } from "./classes";
import type { Context } from "./context";
import { hitOf, programHit, type SourceHit } from "./hits";

type Mention = SdkUses["mentions"][number];

/** `called` are the resources and functions that are checked at their calls, which gave the hits in `earlier`. */
export function checkMentions(
    mentions: Mention[],
    called: ReadonlySet<string>,
    earlier: SourceHit[],
    context: Context,
): SourceHit[] {
    const reported = new Set(called);
    return mentions.flatMap((mention) => {
        const { node, path } = mention;
        const { module, member } = context.dialect.split(path);
        if (node.kind === "import" || !member) return ofModule(module, mention, context);
        if (!textOf(node).includes(member)) return [];
        const respelt = ofRespelt(module, member, mention, context);
        if (respelt) return [respelt];
        const subject = context.dialect.subjectAt(path);
        if (!subject) return /^[A-Z]/.test(member) ? ofClass(module, member, mention, earlier, context) : [];
        if (reported.has(subject.name)) return [];
        reported.add(subject.name);
        return ofUncalled(subject.name, subject.role === "function", mention, context);
    });
}

function ofModule(module: string, { node }: Mention, context: Context): SourceHit[] {
    const change = context.facts.moduleChange(module, context.from, context.to);
    if (!change?.before || !change.after || !new RegExp(`\\b${change.before}\\b`).test(textOf(node))) return [];
    return [renamed(programHit(change, node, context), node, change.before, change.after)];
}

/** A name that one language alone changes, because something new in the SDK needs it. */
function ofRespelt(module: string, member: string, { node }: Mention, context: Context): SourceHit | undefined {
    const { dialect, running } = context;
    const change = dialect.language.naming.renameOf?.(module, member, dialect.sdk);
    // Once the program is on that release, the old name means the new thing.
    if (!change?.before || !isBefore(running, change.release)) return undefined;
    return renamed(programHit(change, node, context), node, member, change.after + member.slice(change.before.length));
}

function ofClass(
    module: string,
    member: string,
    { node }: Mention,
    earlier: SourceHit[],
    context: Context,
): SourceHit[] {
    const { dialect, running } = context;
    const found = dialect.remember(`class ${module} ${member} ${running}`, () =>
        classChangeOf(module, member, context),
    );
    if (!found) return [];
    const { change, heir } = found;
    // A class that goes with its input, or a list type whose list goes, is mended with that input.
    const covers = ({ finding, span }: SourceHit): boolean => {
        const family = finding.type === "change" ? familyOf(finding.change.kind) : undefined;
        const takesClass = family === "resource-removed" || family === "input-removed" || family === "type-changed";
        return takesClass && !!span && contains(span, node);
    };
    if (!heir && earlier.some(covers)) return [];
    const hit = programHit(change, node, context);
    return [heir ? renamed(hit, node, member, heir) : hit];
}

function renamed(hit: SourceHit, node: Mention["node"], before: string, after: string): SourceHit {
    return { ...hit, site: { kind: "name", node, before, after } };
}

/** A resource or a function that is only imported, or used as a type. */
function ofUncalled(subject: string, isFunction: boolean, { node }: Mention, context: Context): SourceHit[] {
    if (isFunction) {
        const changes = context.facts.changesOf(subject, context.from, context.to);
        return changes
            .filter(({ kind }) => kind === "function-removed")
            .map((change) => programHit(change, node, context));
    }
    const findings = context.analyzer.check({
        type: tokenOf(subject),
        version: context.version,
        deployedVersion: context.deployedVersion,
        inputs: {},
        defaultsKnown: true,
    });
    return findings
        .filter((each) => each.type === "change" && each.change.kind === "resource-removed")
        .map((each) => hitOf(each, node));
}
