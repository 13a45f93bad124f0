// Reads of a resource's outputs and of a function's results.
import { findingFor } from "../../../rules/classify";
import { READ_BY_INDEX } from "../../../rules/program/index";
import { accepts, isList } from "../../model/input-types";
import type { ProgramChange } from "../../model/program-change";
import { isBefore } from "../../model/versions";
import type { SdkMember } from "../languages/language";
import type { SdkUses } from "../syntax/sdk-uses";
import type { Index, Member } from "../syntax/syntax";
import type { Context } from "./context";
import { hitOf, programHit, type SourceHit } from "./hits";
import { CallInputs } from "./inputs";

type SdkRead = SdkUses["reads"][number];
/** `within` is the path that is read from, and `path` the one that is read. They are equal for an index. */
type Read = SdkRead & { within: string; path: string };

export function checkReads(all: SdkUses["reads"], context: Context): SourceHit[] {
    const { dialect, facts, from, to } = context;
    const { applying, converting } = dialect.language.builtIns;
    const bySubject = new Map<string, { subject: SdkMember; reads: SdkRead[] }>();
    for (const read of all) {
        const subject = dialect.subjectAt(read.of.origin);
        const name = read.node.kind === "member" ? read.node.name : "";
        if (!subject || applying?.test(name) || converting?.test(name)) continue;
        if (!bySubject.get(subject.name)?.reads.push(read)) bySubject.set(subject.name, { subject, reads: [read] });
    }
    return [...bySubject.values()].flatMap(({ subject, reads }) => {
        const changes = dialect.remember(`reads ${subject.name}`, () =>
            facts.changesOf(subject.name, from, to).filter(({ kind }) => /^(output|result)-/.test(kind)),
        );
        const indexes = subject.role !== "function" && reads.some(({ node }) => node.kind === "index");
        if (changes.length === 0 && !indexes) return [];
        const located = reads.map(({ node, of }): Read => {
            const within = of.keys.reduce(
                (parent, key) => dialect.propertyIn(parent, key),
                dialect.rootOf(subject.name),
            );
            const { path } = node.kind === "member" ? dialect.propertyIn(within, node.name) : within;
            return { node, of, within: within.path, path };
        });
        const ofChanges = changes.flatMap((change) =>
            (change.kind.endsWith("-retyped") ? retyped : gone)(change, located, context),
        );
        return [...ofChanges, ...(indexes ? byIndex(subject.name, located, context) : [])];
    });
}

function gone(change: ProgramChange, reads: Read[], context: Context): SourceHit[] {
    if (!reads.some(({ path }) => path === change.path)) return [];
    const readOf = new Map(reads.map(({ node }) => [node.object, node]));
    return reads.flatMap(({ node, path }) =>
        node.kind === "member" && path === change.path ? readHit(change, node, readOf.get(node), context) : [],
    );
}

function readHit(
    change: ProgramChange,
    node: Member | Index,
    inside: Member | Index | undefined,
    context: Context,
): SourceHit {
    return { ...programHit(change, node, context), site: { kind: "read", node, inside } };
}

function retyped(change: ProgramChange, reads: Read[], context: Context): SourceHit[] {
    const { before = "any", after = "any", path, subject, release } = change;
    const inside = reads.filter(({ within, of }) => within === path && !of.isItem);
    const isProperty = (read: Read): boolean =>
        read.node.kind === "member" && !!context.dialect.stateOf(subject, read.path)?.output;
    const wrong = isList(before) === isList(after) ? [] : inside.filter((read) => isProperty(read) === isList(after));
    const hits = wrong.map(({ node }) => readHit(change, node, node, context));
    // Every value of a narrower type is one that the program took before.
    const isHarmless = accepts(before, after) && !context.dialect.language.naming.needsExactTypes;
    if (isHarmless || !isBefore(context.running, release)) return hits;
    const followed = new Set(
        isList(before) === isList(after) ? [] : reads.filter(({ within }) => within === path).map(({ of }) => of.call),
    );
    const whole = reads.filter(
        (read) => read.node.kind === "member" && read.path === path && !followed.has(read.of.call),
    );
    return [...hits, ...whole.map(({ node }) => programHit(change, node, context, "unknown-use"))];
}

/** A fixed index into a list whose order is no longer kept. */
function byIndex(resource: string, reads: Read[], context: Context): SourceHit[] {
    const { from, to, evaluator, dialect } = context;
    const changes = context.changesOf(resource, from, to).filter(({ kind }) => kind === "became-unordered");
    return reads.flatMap(({ node, of, path }) => {
        const change = changes.find((candidate) => candidate.path === path);
        if (!change || node.kind !== "index" || of.isItem || evaluator.evaluate(node.index).kind !== "scalar")
            return [];
        const role = dialect.subjectAt(of.origin)?.role;
        const given =
            of.call &&
            role === "resource" &&
            dialect.language.argumentsOf(of.call, role, (expr) => evaluator.evaluate(expr));
        const sites = of.call && given ? new CallInputs(given.inputs, of.call, resource, dialect).sitesOf(path) : [];
        const hasOneItem =
            sites.length > 0 &&
            sites.every(
                ({ field }) =>
                    field?.value.kind === "list" && field.value.extent === "exact" && field.value.items.length === 1,
            );
        if (hasOneItem) return [];
        const note = { ...change.note, ...READ_BY_INDEX, links: change.note?.links ?? [] };
        const impact = { change: { ...change, note }, versions: { from, to }, places: [path], doubt: change.doubt };
        return [hitOf(findingFor(impact), node)];
    });
}
