// Makes a project's edits in memory. Each round is parsed and checked again, so the result needs no further edit.
import { groupBy } from "../model/collections";
import { placeOf } from "../model/finding";
import { Refusal, type Repair } from "../model/repair";
import { majorOf } from "../model/versions";
import type { SourceHit } from "../source/checks/hits";
import type { ProgramChecker, ProjectCheck } from "../source/checks/project";
import type { SourceFile } from "../source/syntax/syntax";
import type { Repairs } from "./repairs";
import { applySplices } from "./splice";
import type { Rewrite } from "./write";

/** Edits that touch wait for the next round, so one object takes as many rounds as it has edits. */
const MOST_ROUNDS = 100;
const BROKEN = "an edit to it would not parse, which is a fault in the command";

type Planned = Repair & { hit?: SourceHit };

export class Editor {
    /** Every change to a file so far, oldest first. `ids` are the findings that it settled. */
    readonly history: (Rewrite & { ids: string[] })[] = [];
    private readonly edited = new Set<string>();

    constructor(
        private readonly checker: ProgramChecker,
        private readonly repairsOf: (check: ProjectCheck) => Repairs,
        private readonly whyNotWritable: (file: string) => string | undefined,
    ) {}

    /** Returns the repairs of the project as the edits leave it. */
    async edit(start: Repairs, withBump: boolean): Promise<Repairs> {
        let repairs = start;
        for (let round = 0; round < MOST_ROUNDS; round++) {
            const { check } = repairs;
            const open = check.hits
                .filter((hit) => repairs.isOpen(hit))
                .map((hit) => ({ hit, repair: repairs.of(hit) }));
            const planned = independentOf(
                open.flatMap(({ hit, repair }) =>
                    repair instanceof Refusal || repair.splices.length === 0 || (repair.needsBump && !withBump)
                        ? []
                        : { ...repair, hit },
                ),
            );
            const refused = new Set(open.flatMap(({ hit, repair }) => (repair instanceof Refusal ? keyOf(hit) : [])));
            const after = await this.attempt(check, planned, refused);
            if (!after) break;
            repairs = after;
        }
        return repairs;
    }

    /** Go names the major version in each import. */
    async moveImports(repairs: Repairs): Promise<Repairs> {
        const { check } = repairs;
        const major = majorOf(this.checker.settings.target);
        const planned = check.checked?.program.files.flatMap(({ path, imports, language, isReadOnly }) => {
            const splices = isReadOnly
                ? []
                : imports.flatMap((node) => language.writer.moveImport?.(node, major) ?? []);
            return splices.length > 0 ? { file: path, splices, needsBump: true } : [];
        });
        return (await this.attempt(check, planned ?? [], new Set())) ?? repairs;
    }

    /** Takes back every change after the first `length`. */
    undoTo(length: number): void {
        for (const { file, before } of this.history.splice(length).reverse()) this.checker.edited.set(file, before);
    }

    /** One for each file that differs from the disk. */
    rewrites(): Rewrite[] {
        return [...groupBy(this.history, ({ file }) => file)].map(([file, changes]) => ({
            file,
            before: changes[0].before,
            after: this.checker.edited.get(file) ?? "",
        }));
    }

    /** Undefined if nothing was edited. A file that cannot take its edits becomes a problem of `check`. */
    private async attempt(check: ProjectCheck, planned: Planned[], refused: Set<string>): Promise<Repairs | undefined> {
        const start = this.history.length;
        const files = filesOf(check);
        const problems: ProjectCheck["unreadable"] = [];
        const made: Planned[] = [];
        for (const [path, own] of groupBy(planned, ({ file }) => file)) {
            const file = files.get(path);
            // Another project of the group may have made the same edit to a shared file.
            if (!file || file.text !== (this.checker.edited.get(path) ?? file.text)) continue;
            const reason = this.whyNotWritable(path);
            const after = reason
                ? undefined
                : await formatted(
                      file,
                      applySplices(
                          file.text,
                          own.flatMap(({ splices }) => splices),
                      ),
                  );
            if (after === undefined) problems.push({ file: path, reason: reason ?? BROKEN });
            if (after === undefined || after === file.text) continue;
            this.history.push({
                file: path,
                before: file.text,
                after,
                ids: own.flatMap(({ hit }) => hit?.finding.id ?? []),
            });
            this.checker.edited.set(path, after);
            made.push(...own);
        }
        const changed = this.history.slice(start).map(({ file }) => file);
        const after = changed.length > 0 ? await this.checker.check(check.project) : undefined;
        const parsed = after ? filesOf(after) : files;
        const broken = changed.filter(
            (path) =>
                (parsed.get(path)?.unparsed.length ?? Number.POSITIVE_INFINITY) >
                (files.get(path)?.unparsed.length ?? 0),
        );
        problems.push(...broken.map((file) => ({ file, reason: BROKEN })));
        const result = after && broken.length === 0 ? after : check;
        result.unreadable.push(
            ...problems.filter(({ file }) => !result.unreadable.some((known) => known.file === file)),
        );
        if (result === check) {
            this.undoTo(start);
            return undefined;
        }
        for (const { hit } of made) if (hit && !refused.has(keyOf(hit))) this.edited.add(keyOf(hit));
        // A value that cannot be read still looks as if it had its old type.
        const isStale = (hit: SourceHit): boolean => isRetyped(hit) && this.edited.has(keyOf(hit));
        const next = this.repairsOf(result);
        result.hits = result.hits.filter((hit) => !(isStale(hit) && next.of(hit) instanceof Refusal));
        return next;
    }
}

function filesOf({ checked }: ProjectCheck): Map<string, SourceFile> {
    return new Map(checked?.program.allFiles.map((file) => [file.path, file]));
}

/** Undefined where the formatter took the file before the edit, and refuses it now. */
async function formatted({ language, text }: SourceFile, edited: string): Promise<string | undefined> {
    const { format } = language.writer;
    if (!format) return edited;
    const ifRefused = (): Promise<string | undefined> =>
        format(text).then(
            () => undefined,
            () => edited,
        );
    return format(edited).catch(ifRefused);
}

/** Those that can be made in one round. */
function independentOf(planned: Planned[]): Planned[] {
    const reached = new Map<string, number>();
    const freed = new Set<object>();
    const startOf = ({ splices }: Planned): number => Math.min(...splices.map(({ start }) => start));
    return planned
        .toSorted((a, b) => startOf(a) - startOf(b))
        .filter((repair) => {
            const { file, splices, frees = [] } = repair;
            if (startOf(repair) <= (reached.get(file) ?? -1) || frees.some((variable) => freed.has(variable)))
                return false;
            reached.set(file, Math.max(...splices.map(({ end }) => end)));
            for (const variable of frees) freed.add(variable);
            return true;
        });
}

function isRetyped({ finding }: SourceHit): boolean {
    return "change" in finding && /^(type|shape)-changed$|-retyped$/.test(finding.change.kind);
}

/** Stays the same when text moves. */
function keyOf({ finding, at }: SourceHit): string {
    return [finding.id, at.file, at.resource, placeOf(finding)].join(" ");
}
