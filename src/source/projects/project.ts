// Paths are absolute. Offsets index a file's text with its byte-order mark, and lines and columns start at 1.
import type { Document } from "yaml";

export interface Position {
    file: string;
    line: number;
    column: number;
}

export interface Problem {
    file: string;
    /** Completes "<file>: …". */
    reason: string;
}

export interface TextEdit {
    file: string;
    start: number;
    end: number;
    text: string;
}

export interface Project {
    name: string;
    /** Its Pulumi.yaml. */
    file: string;
    parsed: { text: string; document: Document.Parsed };
    dir: string;
    /** The folder that the user gave. Nothing outside it is edited. */
    root: string;
    runtime: string;
    /** The program's folder. */
    main: string;
    sources: string[];
    /** The package manager that Pulumi.yaml names, if any. */
    manager: string | undefined;
    stackConfigDir: string;
}
