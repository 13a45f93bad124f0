// The form that every language is read into. It keeps what decides a value, and where each part is written.

/** JavaScript counts as `typescript`: they differ only in the grammar that parses them. */
export type Language = "typescript" | "python" | "go" | "yaml";
export type Scalar = string | number | boolean;

export interface SourceFile {
    /** Absolute. */
    path: string;
    text: string;
    language: Language;
    /** What another file can import. */
    exports: Map<string, Binding>;
    /** Modules whose every name this file takes in (Python, Go) or passes on (`export *`). */
    wildcards: Expr[];
    imports: Import[];
    calls: Call[];
    accesses: (Member | Index)[];
    names: Name[];
    bindings: Binding[];
    /** YAML only: each place that names the version of gcp. */
    versions: Span[];
}

/** Offsets into the file's text. */
export interface Span {
    file: SourceFile;
    start: number;
    end: number;
}

export type Expr = Literal | Name | Import | Member | Index | Call | ObjectExpr | ListExpr | Func | Shape | Derived;

export interface Literal extends Span {
    kind: "literal";
    value: Scalar | null;
}

export interface Name extends Span {
    kind: "name";
    name: string;
    scope: Scope;
    /** Missing for a built-in name, or one from a wildcard import. */
    binding?: Binding | undefined;
    /** Also a key or an exported name, as in `{ name }`. */
    shorthand?: boolean;
}

/** Its span is the module's name, with any quotes. */
export interface Import extends Span {
    kind: "import";
    module: string;
}

/** Its span is the member's name alone. */
export interface Member extends Span {
    kind: "member";
    object: Expr;
    name: string;
    /** Set where the same word also names a variable. It is what stands between the two once they differ. */
    aliasWith?: " as " | ": " | undefined;
}

export interface Index extends Span {
    kind: "index";
    object: Expr;
    index: Expr;
}

export interface Call extends Span {
    kind: "call";
    callee: Expr;
    args: (Expr | Spread)[];
    /** Python's keyword arguments. Its span is the parentheses. */
    keywords?: ObjectExpr;
    /** YAML only: the map that declares the resource. */
    declaration?: Expr;
}

export interface Spread extends Span {
    kind: "spread";
    value: Expr;
}

export interface Entry extends Span {
    kind: "entry";
    /** Missing where it is computed. */
    key: string | undefined;
    keyEnd: number;
    value: Expr;
    /** Where the value is written, with any parentheses or casts. Equal to `start` for `{ name }`. */
    valueStart: number;
}

export interface ObjectExpr extends Span {
    kind: "object";
    /** `block` is YAML's indented form, and `keywords` is `f(key=value)`. `missing` is a call that leaves it out. */
    style: "braces" | "keywords" | "block" | "missing";
    entries: (Entry | Spread)[];
    /** All that stands between the brackets, which for `keywords` includes the positional arguments. */
    parts: Span[];
    /** Go only: the struct's type. */
    type?: Expr | undefined;
}

export interface ListExpr extends Span {
    kind: "list";
    items: (Expr | Spread)[];
    /** Where each item is written, with any parentheses or casts. */
    parts: Span[];
    /** YAML's form with dashes. */
    isBlock?: boolean;
    /** The one item stands for any number of them, as in a comprehension or a list type. */
    repeated?: boolean;
}

export interface Func extends Span {
    kind: "function";
    parameters: Binding[];
    returns: Expr[];
    resultType?: Expr | undefined;
    /** Set where it is an argument, as in `output.apply(value => …)`. */
    passedTo?: Call;
}

/** A class, an interface or a struct. It stands for its instances too. */
export interface Shape extends Span {
    kind: "shape";
    members: Map<string, Binding>;
}

export type Derived = Span &
    /** With `isFallback`, a later option takes the place of an earlier one that is missing. */
    (
        | { kind: "choice"; options: Expr[]; isFallback?: boolean }
        | { kind: "element"; list: Expr }
        | { kind: "arithmetic"; operator: "+" | "-" | "*"; left: Expr; right: Expr }
        | { kind: "parameter"; of: Func; position: number }
        /** Anything else. `isSet` is true where it cannot be undefined, as for a sum or a template. */
        | { kind: "opaque"; isSet: boolean }
    );

export interface Scope {
    parent?: Scope | undefined;
    /** The function whose body this is in. */
    owner?: Func | undefined;
    bindings: Map<string, Binding>;
}

export interface Binding {
    name: string;
    owner: Func | undefined;
    /** Every value that is ever assigned. */
    values: Expr[];
    type?: Expr | undefined;
    /** For a parameter: its second value is its default. */
    hasDefault?: boolean;
    references: number;
    exported: boolean;
    changes: Mutation[];
}

/** Something that may alter a variable's object or list after it is made. */
export type Mutation =
    | { kind: "set"; key: string; at: Span; value: Expr }
    | { kind: "append"; value: Expr }
    | { kind: "passed"; call: Call; position: number }
    /** Unknown. It is confined to one key where that is given. */
    | { kind: "other"; key?: string | undefined };

export function textOf({ file, start, end }: Span): string {
    return file.text.slice(start, end);
}
