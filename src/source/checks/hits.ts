// Gives a finding its location in a program's source.

import { programFinding } from "../../../rules/program/index";
import type { AnyFinding, ProgramFinding } from "../../model/finding";
import type { ProgramChange } from "../../model/program-change";
import type { Hit, SourceLocation } from "../../model/report";
import type { SavedResource } from "../../model/use";
import { lineAndColumn } from "../syntax/positions";
import type { Import, Index, Member, Name, Span } from "../syntax/syntax";
import type { Context } from "./context";
import type { CallInputs, InputSite } from "./inputs";

/** The code that a repair would edit. */
export type RepairSite =
    /** An input of a resource, or an argument of a function. `input` is missing where its parent is not written. */
    | { kind: "input"; input: InputSite | undefined; inputs: CallInputs; saved: SavedResource[] }
    /** A read of an output or a result. `inside` is the index or the member that is read from its value. */
    | { kind: "read"; node: Member | Index; inside: Member | Index | undefined }
    /** The name of a class, a function or a module. */
    | { kind: "name"; node: Member | Name | Import; before: string; after: string }
    /** A key of the default provider's config. */
    | { kind: "config" }
    /** What the SDK needs installed. `isRaised` where the bump's edit of the manifest raises it. */
    | { kind: "requirement"; isRaised: boolean };

/** A hit, with the syntax behind it. The report keeps only the hit, so that the syntax can be freed. */
export interface SourceHit extends Hit<SourceLocation> {
    span?: Span;
    site?: RepairSite | undefined;
}

export function hitOf(finding: AnyFinding, where: Span | SourceLocation): SourceHit {
    if (!("start" in where)) return { finding, state: "open", at: { ...where } };
    const { line, column } = lineAndColumn(where.file, where.start);
    const at = { file: where.file.path, line, column, type: undefined, resource: undefined };
    return { finding, state: "open", at, span: where, site: undefined };
}

export function programHit(
    change: ProgramChange,
    where: Span | SourceLocation,
    { isGuess, from, analyzer }: Context,
    doubt?: NonNullable<ProgramFinding["doubt"]>["kind"],
    place = change.path,
): SourceHit {
    const kind = doubt ?? (isGuess ? "version-guessed" : undefined);
    const impact = { change, places: place ? [place] : [], doubt: kind && { kind } };
    return hitOf(programFinding(impact, from, analyzer.settings.strict), where);
}
