// The form that every language is read into. It keeps what decides a value, and where each part is written.
import type { Scalar } from "../../model/facts";
import type { Language } from "../languages/language";

export interface SourceFile {
    /** Absolute. */
    path: string;
    text: string;
    language: Language;
    /** It is checked, but must not be edited: it is generated, lies outside the given folders, or is not UTF-8. */
    isReadOnly: boolean;
    /** What another file can import. */
    exports: Map<string, Binding>;
    /** Modules whose every name this file takes in (Python, Go) or passes on (`export *`). */
    wildcards: Expr[];
    imports: Import[];
    calls: Call[];
    accesses: (Member | Index)[];
    names: Name[];
    bindings: Binding[];
    /** Code that the grammar does not know. The names in it are listed, and count as used in an unknown way. */
    unparsed: Span[];
    /** Imports of a module whose name is computed. */
    computedImports: Span[];
    /** What this file may do to variables that it imports, and to fields of other objects, by their names. */
    changesByName: { of: "import" | "field"; name: string; change: Mutation }[];
}

/** Offsets into the file's text. */
export interface Span {
    file: SourceFile;
    start: number;
    end: number;
}

export type Expr = Literal | Name | Import | Member | Index | Call | ObjectExpr | ListExpr | Func | Shape | Derived;

/** An expression that can name a module, a class or a function. */
export type Reference = Name | Import | Member | Index;

interface Used {
    /**
     * What takes its value: a call as its callee, a member or an index as its object, or a variable. It is `inspected`
     * as a type or in a comparison, which cannot call it. With no user, it goes where the reader does not follow.
     */
    user?: Call | Member | Index | Binding | "inspected" | undefined;
}

export interface Literal extends Span {
    kind: "literal";
    value: Scalar | null;
}

export interface Name extends Span, Used {
    kind: "name";
    name: string;
    scope: Scope;
    /** Missing for a built-in name, or one from a wildcard import. */
    binding?: Binding | undefined;
    /** Also a key or an exported name, as in `{ name }`. */
    shorthand?: boolean;
}

/** Its span is the module's name, with any quotes. */
export interface Import extends Span, Used {
    kind: "import";
    module: string;
}

/** Its span is the member's name alone. */
export interface Member extends Span, Used {
    kind: "member";
    object: Expr;
    name: string;
    /** Set where the same word also names a variable. It is what stands between the two once they differ. */
    aliasWith?: " as " | ": " | undefined;
}

export interface Index extends Span, Used {
    kind: "index";
    object: Expr;
    index: Expr;
}

export interface Call extends Span {
    kind: "call";
    /** The function that it is written in. */
    owner: Func | undefined;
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
    /** The function that it is written in. */
    owner: Func | undefined;
    parameters: Binding[];
    /** The last parameter takes every keyword that no other does, as Python's `**kwargs`. */
    takesOtherKeywords?: boolean;
    returns: Expr[];
    resultType?: Expr | undefined;
    /** Set where it is an argument, as in `output.apply(value => …)`. */
    passedTo?: Call;
}

/** A class, an interface or a struct. It stands for its instances too. */
export interface Shape extends Span {
    kind: "shape";
    members: Map<string, Binding>;
    base?: Expr | undefined;
    initializer?: Func | undefined;
}

export type Derived = Span &
    /** With `isFallback`, a later option takes the place of an earlier one that is missing. */
    (
        | { kind: "choice"; options: Expr[]; isFallback?: boolean }
        | { kind: "element"; list: Expr }
        /** A new object with the keys of each part, but for those in `without`. */
        | { kind: "merged"; parts: Expr[]; without: string[] }
        | { kind: "arithmetic"; operator: "+" | "-" | "*"; left: Expr; right: Expr }
        | { kind: "parameter"; of: Func; position: number }
        /** Anything else. `isSet` is true where it cannot be undefined, as for a sum or a template. */
        | { kind: "opaque"; isSet: boolean }
    );

/** The variables of one block, function, file or Go package. */
export interface Scope {
    parent?: Scope | undefined;
    /** The function whose body this is in. */
    owner?: Func | undefined;
    /** Set where its variables are the members of a class. */
    isClass?: boolean;
    bindings: Map<string, Binding>;
}

/** A variable, a parameter or a class's member. */
export interface Binding {
    kind: "binding";
    name: string;
    owner: Func | undefined;
    /** Every value that is ever assigned. */
    values: Expr[];
    type?: Expr | undefined;
    /** For a parameter: its second value is its default. */
    hasDefault?: boolean;
    /** It is a member of a class, and so can be reached through any instance. */
    isField: boolean;
    /** Set for `this` and `self`. */
    instanceOf?: Shape;
    /** Identifies the list of statements that declares it. */
    block?: number | undefined;
    /** Where an assignment always overwrites a variable, the name means `earlier` before the offset `at`. */
    overwrites?: { earlier: Binding; at: number } | undefined;
    references: number;
    exported: boolean;
    changes: Mutation[];
}

/** Something that may alter a variable's object or list after it is made. */
export type Mutation = {
    /** It is confined to this key, where one is given. */
    key?: string | undefined;
    /** It concerns an object inside the variable's own. */
    isNested?: boolean;
    /** The object was copied or put in another one first, so only a nested change to that one reaches it. */
    isIndirect?: boolean;
} & (
    | { kind: "set"; key: string; at: Span; value: Expr; isCertain: boolean }
    | { kind: "append"; value: Expr }
    /** `parameter` is a position or a keyword. */
    | { kind: "passed"; call: Call; parameter: number | string }
    | { kind: "aliased"; by: Binding }
    | { kind: "other" }
);

export function textOf({ file, start, end }: Span): string {
    return file.text.slice(start, end);
}
