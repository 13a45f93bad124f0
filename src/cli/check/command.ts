import { repositoryRoot } from "../../files/repository";
import type { ProgramResult } from "../../model/program-result";
import { renderComment } from "../../report/github/comment";
import { programDocument } from "../../report/program/document";
import { programJson } from "../../report/program/json";
import { programSarif } from "../../report/program/sarif";
import { render } from "../../report/render";
import { print, terminal } from "../terminal";
import { type ProgramFlags, prepare, warnOfProblems } from "./prepare";

export interface CheckOptions extends ProgramFlags {
    format: "text" | "json" | "markdown" | "sarif";
    all?: boolean;
}

export async function check(folders: string[], options: CheckOptions): Promise<number> {
    const { checker, verdict, projects } = await prepare(folders, options);
    for (const project of projects) verdict.add(await checker.check(project));
    const result = verdict.finish();
    warnOfProblems(result);
    await print(format(result, options));
    return result.exitCode;
}

function format(result: ProgramResult, { format, config, all = false }: CheckOptions): Iterable<string> {
    if (format === "json") return programJson(result);
    if (format === "sarif") return programSarif(result, repositoryRoot(), config, all);
    const document = programDocument(result, all);
    return format === "markdown" ? renderComment(document) : render(document, format, terminal());
}
