// What is known of a value without running the program.
import type { Scalar } from "../../model/facts";
import type { Binding, Call, Entry, Expr, Func, ListExpr, ObjectExpr, Shape, SourceFile, Span } from "./syntax";

/** The facts about how a value was reached. */
export interface Marks {
    /** It may be undefined. */
    optional?: boolean | undefined;
    /** It is optional only because nothing at all is known of it. */
    opaque?: boolean | undefined;
    /** Code that could not be followed may change it, at any depth. */
    unsure?: boolean | undefined;
    /** A later spread that could not be read may put another value in its place. */
    overridable?: boolean | undefined;
    /** It is held in an output or a promise. */
    wrapped?: boolean | undefined;
    /** It is declared with a type of the SDK's, or with one of the program's own. */
    typed?: "sdk" | "own" | undefined;
}

export interface Field {
    value: Value;
    /** The key. */
    at: Span;
    /** Missing where the key is assigned later. `through` describes the spreads that brought it from `holder`. */
    written?: { entry: Entry; holder: ObjectExpr; through?: Marks; overrides?: boolean } | undefined;
}

export interface ObjectValue extends Marks {
    kind: "object";
    /** By the key as it is written. */
    fields: Map<string, Field>;
    /** It may have more keys. */
    open: boolean;
    node: ObjectExpr;
}

export interface ListValue extends Marks {
    kind: "list";
    items: Value[];
    /** `open` may have other items too. `repeated` may have each item any number of times. */
    extent: "exact" | "repeated" | "open";
    node: ListExpr;
}

/** A part of a resource, or of what a function returns. */
export interface OutputValue extends Marks {
    kind: "output";
    /** The path in the SDK of what made it. Empty for another provider's resource. */
    origin: string[];
    /** Missing where only its declared type is known. */
    call?: Call | undefined;
    /** As they are written, without list indices. */
    keys: string[];
    /** It is one item of the list at `keys`. */
    isItem?: boolean;
}

/** A name in the gcp SDK, in Pulumi's own, in another provider's, or built into the language. */
export interface LibraryValue extends Marks {
    kind: "library";
    of: "gcp" | "pulumi" | "provider" | "language";
    path: string[];
    /** Those met so far. A name then has one `path` for the whole run, by which answers about it are kept. */
    members: Map<string, LibraryValue>;
}

export interface ModuleValue extends Marks {
    kind: "module";
    importer: SourceFile;
    name: string;
    /** Missing for a package, whose source is not read. */
    source: SourceFile | undefined;
}

export interface FunctionValue extends Marks {
    kind: "function";
    node: Func;
    frame: Frame;
}

/** A class of the program's own, or one of its instances. */
export interface ShapeValue extends Marks {
    kind: "shape";
    node: Shape;
    /** For an instance, it has the constructor's arguments if they are known. */
    frame: Frame;
    isInstance?: boolean;
    /** The fields that a class without a constructor was given, as a Python dataclass is. */
    given?: ObjectValue | undefined;
}

/** The arguments of one call to a function of the program, and the values that follow from them. */
export interface Frame {
    func: Func | undefined;
    values: Map<Binding | Expr, Value>;
    parent: Frame | undefined;
}

export type Value =
    | ObjectValue
    | ListValue
    | OutputValue
    | LibraryValue
    | ModuleValue
    | FunctionValue
    | ShapeValue
    | (Marks & ({ kind: "absent" } | { kind: "unknown" } | { kind: "scalar"; value: Scalar }));

/** A copy of an object or a list with more entries is unknown, because copies of copies could fill the memory. */
export const MOST_COPIED = 100;

export const ABSENT: Value = { kind: "absent" };
export const SET_BUT_UNKNOWN: Value = { kind: "unknown" };
export const MAYBE_UNSET: Value = { kind: "unknown", optional: true, opaque: true };
/** The code shows that it can be undefined, as a config value or a parameter without a default can. */
export const OPTIONAL: Value = { kind: "unknown", optional: true };

/** A part of a value is unsure, wrapped or typed if the whole is. */
export function partOf<Part extends Marks>({ unsure, wrapped, typed }: Marks, part: Part): Part {
    if (!unsure && !wrapped && !typed) return part;
    return {
        ...part,
        unsure: unsure || part.unsure,
        wrapped: wrapped || part.wrapped,
        typed: part.typed ?? typed,
    };
}

export function mayBeAbsent(value: Value): boolean {
    return value.kind === "absent" || !!value.optional;
}

/** An instance of the same class, with arguments that are not known. */
export function anyInstance({ node, frame }: ShapeValue): ShapeValue {
    let top = frame;
    while (top.parent) top = top.parent;
    return { kind: "shape", node, frame: top, isInstance: true };
}

export function calculate(operator: "+" | "-" | "*", left: Value, right: Value): Value {
    const [a, b] = [left, right].map((side) => (side.kind === "scalar" && !side.unsure ? side.value : undefined));
    if (typeof a !== "number" || typeof b !== "number") return SET_BUT_UNKNOWN;
    return { kind: "scalar", value: { "+": a + b, "-": a - b, "*": a * b }[operator] };
}

/** A value of the type that `type` stands for. */
export function instanceOf(type: Value): Value {
    const { optional, opaque } = type;
    if (type.kind === "library" && type.of === "gcp") return { kind: "output", origin: type.path, keys: [], optional };
    if (type.kind === "library" && type.of === "provider") return { kind: "output", origin: [], keys: [], optional };
    if (type.kind === "library" && /(?<!Ptr)(Input|Output)$/.test(type.path.at(-1) ?? ""))
        return { kind: "unknown", optional };
    if (type.kind === "list") return { ...type, items: type.items.map(instanceOf), extent: "open" };
    if (type.kind === "shape") return { ...anyInstance(type), optional };
    return type.kind === "unknown" ? type : optional && !opaque ? OPTIONAL : MAYBE_UNSET;
}
