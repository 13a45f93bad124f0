// Prints a report in the format that was asked for. What only one format needs is loaded only for it.

import { repositoryRoot } from "../files/repository";
import { groupBy } from "../model/collections";
import type { Report } from "../model/report";
import { renderComment } from "../report/github/comment";
import { reportSarif } from "../report/github/sarif";
import { reportJson } from "../report/json";
import { shownFile } from "../report/places";
import { render } from "../report/render";
import { reportDocument, unreadOf } from "../report/report-document";
import { print, terminal, warn } from "./terminal";

export interface OutputFlags {
    format: "text" | "json" | "markdown" | "sarif" | "html";
    all?: boolean;
    config?: string;
}

export async function printReport(report: Report, flags: OutputFlags): Promise<void> {
    // On a terminal the report itself says it.
    if (flags.format !== "text" || !process.stdout.isTTY) warnOfUnread(report);
    await print(formatted(report, flags));
}

export function warnOfUnread(report: Report): void {
    for (const problem of unreadOf(report))
        warn(`Could not check ${shownFile(problem, report.kind)}: ${problem.reason}.`);
}

function formatted(report: Report, { format, config, all = false }: OutputFlags): Iterable<string> {
    switch (format) {
        case "text":
            return render(reportDocument(report, all), "text", terminal());
        case "markdown":
            return renderComment(reportDocument(report, all));
        case "json":
            return reportJson(report);
        case "sarif": {
            const root = repositoryRoot();
            return reportSarif(
                report,
                { root, config, ...(report.kind === "stack" && { projects: projectsIn(root) }) },
                all,
            );
        }
        case "html": {
            const { reportPage }: typeof import("../report/html/page") = require("../report/html/page");
            return reportPage(report);
        }
    }
}

/** Each project's `Pulumi.yaml`, by its name, unless two have that name. */
function projectsIn(root: string): Map<string, string> {
    const {
        findProjects,
    }: typeof import("../source/projects/find-projects") = require("../source/projects/find-projects");
    const byName = [...groupBy(findProjects([root]).projects, ({ name }) => name)];
    return new Map(byName.filter(([, same]) => same.length === 1).map(([name, [{ file }]]) => [name, file]));
}
