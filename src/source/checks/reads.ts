// Reads of a resource's outputs and of a function's results.
import { findingFor } from "../../../rules/classify";
import { programRuleFor, READ_BY_INDEX } from "../../../rules/program";
import { remove, replace } from "../../fix/splice";
import { accepts, isList } from "../../model/input-types";
import type { ProgramChange } from "../../model/program-change";
import { Refusal, type Splice } from "../../model/repair";
import { isBefore } from "../../model/versions";
import type { Subject } from "../languages/dialect";
import { APPLIES, UNWRAPS } from "../syntax/libraries";
import { inputsOf, type SdkUses } from "../syntax/sdk-uses";
import { type Index, type Member, textOf } from "../syntax/syntax";
import type { Context } from "./context";
import { hitOf, NO_EDIT, programHit, type SourceHit } from "./hits";
import { CallInputs } from "./inputs";

type SdkRead = SdkUses["reads"][number];
/** `within` is the path that is read from, and `path` the one that is read. They are equal for an index. */
type Read = SdkRead & { within: string; path: string };

export function checkReads(all: SdkUses["reads"], context: Context): SourceHit[] {
    const { dialect, facts, from, to } = context;
    const bySubject = new Map<string, { subject: Subject; reads: SdkRead[] }>();
    for (const read of all) {
        const subject = dialect.subjectAt(read.of.origin);
        if (!subject || (read.node.kind === "member" && (APPLIES.test(read.node.name) || UNWRAPS.test(read.node.name))))
            continue;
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
    const edits = programRuleFor(change).fix?.(change, undefined);
    const splices = (Array.isArray(edits) ? edits : []).map((edit) =>
        edit.kind === "rename" ? renameRead(node, context.dialect.spell(edit.to.join("."))) : dropIndex(inside),
    );
    const isWhole = splices.length > 0 && splices.every((splice) => splice !== undefined);
    return {
        ...programHit(change, node, context),
        site: { kind: "read", node, inside },
        repair: isWhole ? { file: node.file.path, splices, needsBump: true } : NO_EDIT,
    };
}

function renameRead(node: Member | Index, name: string): Splice | undefined {
    return node.kind === "member" && !node.aliasWith && textOf(node) === node.name ? replace(node, name) : undefined;
}

/** `ports[0]` becomes `ports`, where the list becomes its one item. */
function dropIndex(node: Member | Index | undefined): Splice | undefined {
    if (node?.kind !== "index" || node.object.kind !== "member") return undefined;
    const written = node.file.text.slice(node.object.end, node.end);
    // In Go the object is a pointer, which the rest of the read would have to allow for.
    if (!/^!?(\?\.)?\[0\]$/.test(written) || node.file.language === "go") return undefined;
    return remove(node.object.end + (written.startsWith("!") ? 1 : 0), node.end);
}

function retyped(change: ProgramChange, reads: Read[], context: Context): SourceHit[] {
    const { before = "any", after = "any", path, subject, release } = change;
    const inside = reads.filter(({ within, of }) => within === path && !of.isItem);
    const isProperty = (read: Read): boolean =>
        read.node.kind === "member" && !!context.dialect.stateOf(subject, read.path)?.output;
    const wrong = isList(before) === isList(after) ? [] : inside.filter((read) => isProperty(read) === isList(after));
    const hits = wrong.map(({ node }) => readHit(change, node, node, context));
    // Every value of a narrower type is one that the program took before. Only Go must name the type itself.
    const isHarmless = accepts(before, after) && context.dialect.language !== "go";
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
        const sites =
            of.call && role === "resource"
                ? new CallInputs(inputsOf(of.call, role, evaluator), of.call, resource, dialect).sitesOf(path)
                : [];
        const hasOneItem =
            sites.length > 0 &&
            sites.every(
                ({ field }) =>
                    field?.value.kind === "list" && field.value.extent === "exact" && field.value.items.length === 1,
            );
        if (hasOneItem) return [];
        const note = { ...change.note, ...READ_BY_INDEX, links: change.note?.links ?? [] };
        const impact = { change: { ...change, note }, versions: { from, to }, places: [path], doubt: change.doubt };
        return [{ ...hitOf(findingFor(impact), node), repair: new Refusal("only you know which item is meant") }];
    });
}
