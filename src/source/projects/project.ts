// Paths are absolute. Offsets index a file's text with its byte-order mark, and lines and columns start at 1.
import type { Document } from "yaml";
import type { Splice } from "../../model/repair";

export interface Position {
    file: string;
    line: number;
    column: number;
}

export interface TextEdit extends Splice {
    file: string;
}

export interface Project {
    name: string;
    /** Code that uses the SDK and has no Pulumi.yaml: a library, or a program for the Automation API. */
    isLibrary: boolean;
    /** Its Pulumi.yaml. For a library, its manifest, or else its first source file. */
    file: string;
    /** Its Pulumi.yaml, parsed. */
    parsed?: { text: string; document: Document.Parsed };
    dir: string;
    /** The folder that the user gave. Nothing outside it is edited. */
    root: string;
    runtime: string;
    /** The program's folder. */
    main: string;
    /** The source files that a person wrote. */
    sources: string[];
    /** The package manager that Pulumi.yaml names, if any. */
    manager: string | undefined;
    stackConfigDir: string;
}
