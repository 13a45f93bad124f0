// The GitHub action's one step: runs `check` for what the pull request bumps, and writes the summary and the SARIF.
import { appendFileSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { prepare } from "../../src/cli/check/prepare";
import { describeFault } from "../../src/cli/terminal";
import { StoredDataset } from "../../src/dataset/dataset";
import { repositoryRoot } from "../../src/files/repository";
import { fixingFor } from "../../src/fix/repairs";
import { InputError } from "../../src/model/errors";
import type { Report } from "../../src/model/report";
import { type Block, commaSeparated, name, text, title } from "../../src/report/document";
import { renderComment } from "../../src/report/github/comment";
import { reportSarif } from "../../src/report/github/sarif";
import { render } from "../../src/report/render";
import { reportDocument } from "../../src/report/report-document";
import { Dependencies } from "../../src/source/projects/dependencies";
import { findWorkspace, workspaceIn } from "../../src/source/projects/workspace";
import { exitCodeOf } from "../../src/verdict/status";
import { withCopyOf } from "./base-commit";
import { type Plan, planChecks, type Step } from "./plan";
import { keyOf, versionsIn } from "./versions";

/** The rest can be fixed only with a bump, so failing on it would block a hotfix. */
const FIXABLE_TODAY = ["replacement-risk", "breaking-change"];

interface Outcome {
    exitCode: number;
    blocks: Block[];
    sarif?: Iterable<string> | undefined;
}

const input = (variable: string): string | undefined => process.env[variable]?.trim() || undefined;
const listIn = (list: string, separator: string): string[] =>
    list.split(separator).flatMap((each) => each.trim() || []);

async function checkPullRequest(): Promise<Outcome> {
    const [root, base, target] = [realpathSync.native(repositoryRoot()), input("BASE"), input("TO")];
    if (!base && !target) throw new InputError("This is not a pull request. Give the action `base` or `to`.");
    const folders = listIn(input("FOLDERS") ?? ".", "\n");
    const { steps, unknown, changed } = planFor(folders, root, base, target);
    const results: Report[] = [];
    for (const step of steps) results.push(await check(step, folders, root));

    const blocks = results.flatMap((result) => [...reportDocument(result, false)]);
    if (unknown.length > 0)
        blocks.unshift(
            text(
                "A bump would go unseen in these, whose version of pulumi-gcp cannot be read: ",
                ...commaSeparated(unknown),
            ),
        );
    if (changed.length > 0)
        blocks.unshift(title("warning", "Could not check the change of version in ", ...commaSeparated(changed)));
    else if (steps.length === 0)
        blocks.unshift(title(undefined, "Nothing was checked: no bump of pulumi-gcp was found."));
    const exitCode = Math.max(changed.length > 0 ? 2 : 0, ...results.map(exitCodeOf));
    const [first, ...rest] = results;
    return {
        exitCode,
        blocks,
        sarif: first && reportSarif(rest.reduce(merged, first), { root, config: input("CONFIG") }, false),
    };
}

function planFor(folders: string[], root: string, base: string | undefined, target: string | undefined): Plan {
    const dependencies = new Dependencies(new StoredDataset().sdk.versions);
    const head = versionsIn(findWorkspace(folders, dependencies), dependencies, root);
    if (!base) return planChecks([], head, target, root);
    // All of the base commit is searched, because a project can have moved in from another folder.
    return withCopyOf(base, root, (copy) =>
        planChecks(versionsIn(workspaceIn([copy], dependencies), dependencies, copy), head, target, root),
    );
}

/** Every folder is opened, so that a project's imports from a shared library are followed. */
async function check({ from, to, programs }: Step, folders: string[], root: string): Promise<Report> {
    const given = input("FAIL_ON");
    const failOn = given ? listIn(given, ",") : from ? undefined : FIXABLE_TODAY;
    const { checker, verdict, config, projects } = await prepare(folders, {
        from,
        to,
        failOn,
        config: input("CONFIG"),
    });
    for (const project of projects.filter((each) => programs.has(keyOf(each, root)))) {
        if (from) checker.dependencies.assume(project, to);
        const check = await checker.check(project);
        const unit = verdict.add(check, fixingFor(check, checker.workspace, config));
        unit.bumpedAt = programs.get(keyOf(project, root));
    }
    // What cannot be read in another project must not block this bump.
    return { ...verdict.finish(), ...(from && { unread: [], skipped: [] }) };
}

/** Code scanning takes one run for each category. */
function merged(one: Report, other: Report): Report {
    return { ...one, units: [...one.units, ...other.units] };
}

function failure(error: unknown): Outcome {
    const cause = error instanceof InputError ? error.message : describeFault(error);
    return { exitCode: 2, blocks: [title("bad", "Could not check."), text(name(cause))] };
}

/** The exit code is an output, so that the SARIF is uploaded before a later step fails the job. */
function report({ exitCode, blocks, sarif }: Outcome): void {
    const dir = mkdtempSync(path.join(input("RUNNER_TEMP") ?? tmpdir(), "gcp-upgrade-"));
    const files = { markdown: path.join(dir, "report.md"), sarif: sarif ? path.join(dir, "report.sarif") : "" };
    const markdown = [...renderComment(blocks)].join("");
    writeFileSync(files.markdown, markdown);
    if (sarif) writeFileSync(files.sarif, [...sarif].join(""));
    // A name in the report must not pass for a command to the runner.
    const token = path.basename(dir);
    console.log(`::stop-commands::${token}\n${[...render(blocks, "text", { colour: false })].join("")}::${token}::`);
    const [summary, output] = [input("GITHUB_STEP_SUMMARY"), input("GITHUB_OUTPUT")];
    if (summary) appendFileSync(summary, markdown);
    if (output) appendFileSync(output, `exit-code=${exitCode}\nmarkdown=${files.markdown}\nsarif=${files.sarif}\n`);
}

checkPullRequest().catch(failure).then(report);
