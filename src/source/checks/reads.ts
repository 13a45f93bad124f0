// Reads of a resource's outputs and of a function's results.
import { findingFor } from "../../../rules/classify";
import { Refusal, remove, replace, type Splice } from "../../fix/splice";
import { accepts, isList } from "../../model/input-types";
import { leafOf } from "../../model/paths";
import type { ProgramChange } from "../../model/program-change";
import { isBefore } from "../../model/versions";
import type { Subject } from "../languages/dialect";
import { APPLIES, UNWRAPS } from "../syntax/libraries";
import { inputsOf, type SdkUses } from "../syntax/sdk-uses";
import { type Index, type Member, textOf } from "../syntax/syntax";
import type { Context, Draft } from "./context";
import { draftOf, NO_EDIT, programDraft } from "./drafts";
import { CallInputs } from "./inputs";

type SdkRead = SdkUses["reads"][number];
/** `within` is the path that is read from, and `path` the one that is read. They are equal for an index. */
type Read = SdkRead & { within: string; path: string };

export function checkReads(all: SdkUses["reads"], context: Context): Draft[] {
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

function gone(change: ProgramChange, reads: Read[], context: Context): Draft[] {
    if (!reads.some(({ path }) => path === change.path)) return [];
    const readOf = new Map(reads.map(({ node }) => [node.object, node]));
    return reads.flatMap(({ node, path }) => {
        if (node.kind !== "member" || path !== change.path) return [];
        const draft = programDraft(change, node, context);
        if (!change.kind.endsWith("-renamed") || !change.successor || node.aliasWith || textOf(node) !== node.name)
            return [draft];
        const rename = replace(node, context.dialect.spell(leafOf(change.successor)));
        const rest = change.before === change.after ? [] : dropIndex(change, readOf.get(node));
        return [
            rest ? { ...draft, repair: { file: node.file.path, splices: [rename, ...rest], needsBump: true } } : draft,
        ];
    });
}

/** `ports[0]` becomes `ports`, where the list becomes its one item. */
function dropIndex({ before, after }: ProgramChange, node: Member | Index | undefined): Splice[] | undefined {
    if (node?.kind !== "index" || node.object.kind !== "member") return undefined;
    const written = node.file.text.slice(node.object.end, node.end);
    const isFirst = /^!?(\?\.)?\[0\]$/.test(written);
    // In Go the object is a pointer, which the rest of the read would have to allow for.
    if (!isFirst || before !== `list<${after}>` || node.file.language === "go") return undefined;
    return [remove(node.object.end + (written.startsWith("!") ? 1 : 0), node.end)];
}

function retyped(change: ProgramChange, reads: Read[], context: Context): Draft[] {
    const { before = "any", after = "any", path, subject, release } = change;
    const inside = reads.filter(({ within, of }) => within === path && !of.isItem);
    const isProperty = (read: Read): boolean =>
        read.node.kind === "member" && !!context.dialect.stateOf(subject, read.path)?.output;
    const wrong = isList(before) === isList(after) ? [] : inside.filter((read) => isProperty(read) === isList(after));
    const drafts = wrong.map(({ node }) => {
        const splices = dropIndex(change, node);
        return {
            ...programDraft(change, node, context),
            repair: splices ? { file: node.file.path, splices, needsBump: true } : NO_EDIT,
        };
    });
    // Every value of a narrower type is one that the program took before. Only Go must name the type itself.
    const isHarmless = accepts(before, after) && context.dialect.language !== "go";
    if (isHarmless || !isBefore(context.running, release)) return drafts;
    const followed = new Set(
        isList(before) === isList(after) ? [] : reads.filter(({ within }) => within === path).map(({ of }) => of.call),
    );
    const whole = reads.filter(
        (read) => read.node.kind === "member" && read.path === path && !followed.has(read.of.call),
    );
    return [
        ...drafts,
        ...whole.map(({ node }) =>
            programDraft(change, node, context, "it depends on what the program does with the value"),
        ),
    ];
}

/** A fixed index into a list whose order is no longer kept. */
function byIndex(resource: string, reads: Read[], context: Context): Draft[] {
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
        const finding = findingFor({ change, versions: { from, to }, places: [path], doubt: change.doubt });
        const message = `\`${path}\` is read by index, and its order is no longer kept from ${change.release}. The index can then give another item. Look the item up by its value instead.`;
        const repair = new Refusal("only you know which item is meant");
        return [
            { ...draftOf(finding, node), action: "decide" as const, message: dialect.speak(message, resource), repair },
        ];
    });
}
