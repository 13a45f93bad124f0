import type { Writer } from "../source/languages/writer";
import type { SourceFile } from "../source/syntax/syntax";

export function writerOf({ language }: SourceFile): Writer {
    return language.writer;
}
