import type { Dataset } from "../../dataset/dataset";
import { DATA_DIR } from "../../dataset/files";
import { type OptionalTables, openOptionalTables, ProgramTables } from "../../dataset/program-tables";
import { memoized, remembered } from "../../model/collections";
import type { SdkState } from "../../model/facts";
import { parentOf } from "../../model/paths";
import type { ProgramChange } from "../../model/program-change";
import { isFunctionName, typePrefixOf } from "../../model/program-facts";
import { isBefore } from "../../model/versions";
import { changesBetween } from "../changes";
import { Comparison } from "../comparison";
import { followResource } from "../resource-life";
import { functionChanges, functionNameAt, goNameChange } from "./functions";
import { type FoundSubject, pythonName, subjectOf, subjectsOfModule, wireName } from "./names";
import { leastVersion, moduleChange, requirementChanges } from "./package";
import { readChanges, type Succession } from "./reads";
import { argumentsClassChange, type TypePlace, typeChangeAt, typeNameOf, typeNamesOf } from "./types";

const RENAMES: ProgramChange["kind"][] = ["argument-renamed", "result-renamed", "output-renamed"];

/** A subject is a resource (`cloudrunv2.Service`) or a function (`tpu.getTensorflowVersions`). */
export class ProgramFacts {
    readonly tables: ProgramTables;
    private readonly answers = new Map<string, unknown>();
    private readonly pathsIn = memoized((version: string) =>
        memoized((subject: string) => this.tables.pathsOf(subject, version)),
    );

    /** `source` is the folder of `dataset`, or else tables that are not stored. */
    constructor(
        private readonly dataset: Dataset,
        source: string | OptionalTables = DATA_DIR,
    ) {
        this.tables = new ProgramTables(dataset.sdk, typeof source === "string" ? openOptionalTables(source) : source);
    }

    gaps(to: string): string[] {
        return this.tables.gaps(to);
    }

    /** Ignores case and underscores, and knows a function's `…Output` and `Lookup…` forms. */
    subjectOf(module: string, member: string, version: string): FoundSubject | undefined {
        return this.once(["subject", module, member, version], () => subjectOf(this.tables, module, member, version));
    }

    pathsOf(subject: string, version: string): Map<string, SdkState> {
        return this.pathsIn(version)(subject);
    }

    /** For a function: changes to it, its arguments and its results. For a resource: changes to its outputs. */
    changesOf(subject: string, from: string, to: string): ProgramChange[] {
        return this.once(["changes", subject, from, to], () => {
            if (!isBefore(from, to)) return [];
            if (isFunctionName(subject)) return functionChanges(this.tables, subject, { from, to });
            const { upgrade, removal } = followResource(this.dataset.sdk, subject, from, to) ?? {};
            if (!upgrade || removal) return [];
            const comparison = new Comparison(this.dataset.sdk, upgrade);
            return readChanges("output", subject, comparison, () => this.successions(subject, from, to));
        });
    }

    /** Only for Go. */
    goNameChange(subject: string, from: string, to: string): ProgramChange | undefined {
        return goNameChange(this.tables, subject, { from, to });
    }

    /** Without the ending that a language adds, such as `Args`. */
    typeNameOf(subject: string, path: string, version: string): string | undefined {
        return typeNameOf(this.tables, { subject, path }, version);
    }

    placeOfType(module: string, typeName: string, version: string): TypePlace | undefined {
        return this.once(["place", module, typeName, version], () => {
            for (const subject of subjectsOfModule(this.tables, module)) {
                if (!this.mayHaveType(subject, typeName)) continue;
                for (const [path, name] of this.typeNamesOf(subject, version))
                    if (name === typeName) return { subject, path };
            }
            return undefined;
        });
    }

    typeChange(module: string, typeName: string, from: string, to: string): ProgramChange | undefined {
        return this.once(["type", module, typeName, from, to], () => {
            const place = this.placeOfType(module, typeName, from);
            const change = place && this.typeChangeAt(place, from, to);
            // Two paths can share a type. It is removed only if both go.
            return change?.kind === "class-removed" && this.placeOfType(module, typeName, to) ? undefined : change;
        });
    }

    /** Every nested type of the subject that is renamed or removed, parents first. */
    typeChangesOf(subject: string, from: string, to: string): ProgramChange[] {
        if (!this.tables.changesIn(subject, { from, to })) return [];
        return [...this.typeNamesOf(subject, from).keys()].flatMap(
            (path) => this.typeChangeAt({ subject, path }, from, to) ?? [],
        );
    }

    /** Only for Python: the class that holds all of a resource's arguments. */
    argumentsClassChange(resource: string, from: string, to: string): ProgramChange | undefined {
        const isTypeName = (name: string, version: string): boolean =>
            !!this.placeOfType(parentOf(resource), name, version);
        return argumentsClassChange(this.tables, resource, { from, to }, isTypeName);
    }

    moduleChange(module: string, from: string, to: string): ProgramChange | undefined {
        if (isBefore(to, from)) return undefined;
        return this.once(["module", module, to], () => moduleChange(this.tables, module, to));
    }

    pythonName(wireName: string, version: string): string {
        return pythonName(this.tables, wireName, version);
    }

    /** Looks in every release, so it also names a property that the program's release lacks. */
    wireName(subject: string, parent: string, written: string): string {
        return wireName(this.tables, subject, parent, written);
    }

    /** What the Python SDK needs. npm and Go install a newer `pulumi` by themselves. */
    leastVersions(version: string): { python?: string | undefined; pulumi?: string | undefined } {
        return {
            python: leastVersion(this.tables, "python", version),
            pulumi: leastVersion(this.tables, "pulumi", version),
        };
    }

    requirementChanges(from: string, to: string): ProgramChange[] {
        return this.once(["requirements", from, to], () => requirementChanges(this.tables, { from, to }));
    }

    private typeChangeAt(place: TypePlace, from: string, to: string): ProgramChange | undefined {
        const { subject } = place;
        if (!isBefore(from, to)) return undefined;
        if (this.typeNameOf(subject, place.path, from) === this.typeNameOf(subject, place.path, to)) return undefined;
        const isFunction = isFunctionName(subject);
        const newName = isFunction
            ? functionNameAt(this.tables, subject, to)
            : followResource(this.dataset.sdk, subject, from, to)?.upgrade.newName;
        const renames = [
            ...this.changesOf(subject, from, to).filter(({ kind }) => RENAMES.includes(kind)),
            ...(isFunction
                ? []
                : this.successions(subject, from, to).filter(({ hasOtherMeaning }) => !hasOtherMeaning)),
        ];
        return typeChangeAt(this.tables, place, { from, to }, newName ?? subject, renames);
    }

    private mayHaveType(subject: string, typeName: string): boolean {
        const prefix = typePrefixOf(subject);
        return (typeName !== prefix && typeName.startsWith(prefix)) || !!this.tables.python?.history(subject);
    }

    private typeNamesOf(subject: string, version: string): Map<string, string> {
        return this.once(["types", subject, version], () => typeNamesOf(this.tables, subject, version));
    }

    private successions(resource: string, from: string, to: string): Succession[] {
        return this.once(["successions", resource, from, to], () =>
            (changesBetween(this.dataset, resource, from, to) ?? [])
                .filter(({ kind }) => kind === "input-renamed" || kind === "input-removed")
                .map(({ kind, path, remedy }) => ({
                    path,
                    successor: remedy?.successor,
                    hasOtherMeaning: kind === "input-removed",
                })),
        );
    }

    private once<Answer>(question: string[], answer: () => Answer): Answer {
        return remembered(this.answers, question.join(" "), answer) as Answer;
    }
}
