// Turns a scan's result into the format that was asked for. What only one format needs is loaded only for it.

import { repositoryRoot } from "../files/repository";
import { groupBy } from "../model/collections";
import type { ScanResult } from "../model/scan-result";
import { renderComment } from "../report/github/comment";
import { render } from "../report/render";
import { scanDocument } from "../report/scan-document";
import { scanJson } from "../report/scan-json";
import { type Repository, scanSarif } from "../report/scan-sarif";
import { terminal } from "./terminal";

export interface OutputFlags {
    format: "text" | "json" | "markdown" | "sarif" | "html";
    all?: boolean;
    config?: string;
}

export function formatScan(result: ScanResult, { format, config, all = false }: OutputFlags): Iterable<string> {
    switch (format) {
        case "text":
            return render(scanDocument(result, all), "text", terminal());
        case "markdown":
            return renderComment(scanDocument(result, all));
        case "json":
            return scanJson(result);
        case "sarif":
            return scanSarif(result, repositoryWith(config), all);
        case "html": {
            const { scanHtml }: typeof import("../report/html/page") = require("../report/html/page");
            return scanHtml(result, all);
        }
    }
}

function repositoryWith(config: string | undefined): Repository {
    const {
        findProjects,
    }: typeof import("../source/projects/find-projects") = require("../source/projects/find-projects");
    const root = repositoryRoot();
    const byName = [...groupBy(findProjects([root]).projects, ({ name }) => name)];
    const unique = byName.filter(([, same]) => same.length === 1);
    return { root, config, projects: new Map(unique.map(([name, [{ file }]]) => [name, file])) };
}
