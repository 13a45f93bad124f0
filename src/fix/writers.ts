import { GO_WRITER } from "../source/languages/go/writer";
import { JAVASCRIPT_WRITER } from "../source/languages/javascript/writer";
import { PYTHON_WRITER } from "../source/languages/python/writer";
import type { Writer } from "../source/languages/writer";
import { YAML_WRITER } from "../source/languages/yaml/writer";
import type { SourceFile } from "../source/syntax/syntax";

export function writerOf({ language }: SourceFile): Writer {
    return { typescript: JAVASCRIPT_WRITER, python: PYTHON_WRITER, go: GO_WRITER, yaml: YAML_WRITER }[language];
}
