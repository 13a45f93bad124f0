// All that differs by language. To add one, write a folder that exports a `Language`, and list it in index.ts.
import type { Document } from "yaml";
import type { ProgramFacts } from "../../compare/program/facts";
import type { ProgramChange } from "../../model/program-change";
import type { FileTree } from "../imports/file-tree";
import type { Ecosystem } from "../packages/ecosystem";
import type { Builder } from "../syntax/builder";
import type { Call, Expr } from "../syntax/syntax";
import type { Value } from "../syntax/values";
import type { Writer } from "./writer";

export interface Language {
    /** As Pulumi.yaml names it. */
    runtime: string;
    /** Its files and its package managers. */
    ecosystem: Ecosystem;
    /** The tree-sitter grammar of a file, where the language has one. */
    grammarOf?(file: string): string;
    /** Reads `build.file` into the form in syntax.ts. Throws an InputError that says why it cannot. */
    read(build: Builder, parsed?: ParsedYaml): Promise<void>;
    imports: Imports;
    builtIns: BuiltIns;
    naming: Naming;
    writer: Writer;
    /** The parts of a call to the SDK. */
    argumentsOf(call: Call, role: Role, evaluate: Evaluate): SdkArguments;
}

export type Evaluate = (expr: Expr) => Value;

/** A call to the SDK makes a resource, reads one with `get`, or calls one of the provider's functions. */
export type Role = "resource" | "get" | "function";

export interface SdkArguments {
    /** The resource's name in Pulumi. */
    name: Value;
    inputs: Value;
}

export interface ParsedYaml {
    text: string;
    document: Document.Parsed;
}

export interface Imports {
    /** The modules of the gcp SDK, of Pulumi's own, and of any other provider. The first group is the path inside. */
    packages: Record<"gcp" | "pulumi" | "provider", RegExp>;
    /** The modules that a text imports, found without parsing it. Listing too many does no harm. */
    scan(text: string): string[];
    /** The absolute path of a module in the repository, the real name of a package that has an alias, or neither. */
    resolve(module: string, folder: string, tree: FileTree): string | undefined;
    /** Set where the files of a folder are one module, and share their top-level names. */
    isByFolder?: boolean;
    /** Set where other files can import any top-level name, so that an export shows no intent to pass it on. */
    exportsEverything?: boolean;
    /** The module that `module.name` means, where `module` has no such export. */
    submodule?(module: string, name: string): string;
    /** The export that stands for the whole module. */
    defaultExport?: string;
    /** Set where an import path names the SDK's major version. It is the first group. */
    majorInPath?: RegExp;
    /** Set where a file sees the names that its wildcards bring, and does not only pass them on. */
    seesWildcards?: boolean;
}

/** What the evaluator needs to know of the standard library. Each pattern is for a whole dotted name. */
export interface BuiltIns {
    /** Functions and modules that never change their arguments. */
    readOnly?: RegExp;
    /** Packages and their members that register no transform: the standard library, and what makes a resource. */
    registersNoTransform?: RegExp;
    /** Set where a transform can only be registered by a call that is given Pulumi's context. It matches such a call. */
    passesContext?: RegExp;
    /** Methods that add one item to their list, and those that change their list or object in any way. */
    appending?: RegExp;
    altering?: RegExp;
    /** Methods whose callback is given an output's value, and those whose callback is given each item of a list. */
    applying?: RegExp;
    visiting?: RegExp;
    /** Methods that give the same output as another type. */
    converting?: RegExp;
    /** The value of a name that nothing declares, where that is not a built-in. */
    undeclared?: Value;
    /** The result of a call that this language treats in a way of its own. */
    resultOf?(call: Call, callee: Value, evaluate: Evaluate): Value | undefined;
}

/** The SDK at the two ends of an upgrade. */
export interface Releases {
    facts: ProgramFacts;
    from: string;
    to: string;
}

/** A resource or a function of the provider, and what a call to it does. */
export interface SdkMember {
    /** `storage.Bucket`, `Provider` or `organizations.getProject`. */
    name: string;
    role: Role;
}

/** How a language's SDK departs from the dataset's names. A part that is left out does not. */
export interface Naming {
    /** Properties. `parent` is the wire path that the key is in. */
    spell?(wireName: string, sdk: Releases): string;
    wireName?(key: string, subject: string, parent: string, sdk: Releases): string;
    /** A function's name without its module. */
    spellFunction?(module: string, name: string, sdk: Releases): string;
    memberAt?(module: string, name: string, sdk: Releases): SdkMember | undefined;
    /** Matches the names that can be called. The first group is set for one that makes a resource, and is its name. */
    callable: RegExp;
    /** What is added to the name of a nested type. */
    typeSuffix: RegExp;
    /** A nested type's name before that suffix, given the dataset's name for it. It starts with the dataset's. */
    typeName?(module: string, name: string, version: string, sdk: Releases): string;
    /** A change of this name that only this language has. `before` and `after` are the start of the name. */
    renameOf?(module: string, name: string, sdk: Releases): ProgramChange | undefined;
    /** Set where a program must name an output's exact type, so that even a narrower one breaks it. */
    needsExactTypes?: boolean;
}
