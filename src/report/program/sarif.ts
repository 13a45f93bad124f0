import path from "node:path";
import type { ProgramResult, SourceFinding } from "../../model/program-result";
import { sarifName, sarifText } from "../escape";
import { type Alert, sarifLog } from "../github/sarif";
import { worstFirst } from "./findings";
import { shownPath } from "./paths";

/** `root` is the repository's. A finding about the config is placed at `configFile`. */
export function programSarif(
    result: ProgramResult,
    root: string,
    configFile: string | undefined,
    all = false,
): Iterable<string> {
    const { findings, exempted, unreadable, skipped, failOn, exitCode, projects } = result;
    const fallback = { file: configFile ?? projects[0]?.file ?? "." };
    const opensAlert = ({ action, policy }: SourceFinding): boolean =>
        all || action !== "none" || policy === "coverage" || failOn.includes(policy);
    const alerts = worstFirst(findings.filter(opensAlert)).map((finding): Alert => {
        const { id, policy, action, message, unchecked, at, project, resource, place, link, fixing } = finding;
        return {
            id,
            policy,
            level: unchecked || failOn.includes(policy) ? "error" : action === "none" ? "note" : "warning",
            text: at ? sarifText(message) : sarifName(message),
            at: at ?? fallback,
            identity: [project, at && path.relative(root, at.file), resource, place].join(" "),
            link,
            properties: { action, fixable: fixing.when !== "never" },
        };
    });
    const problems = unreadable.map(({ file, reason }) => ({ file, text: `Left out ${shownPath(file)}: ${reason}.` }));
    const notes = skipped.map(({ file, reason }) => `${shownPath(file)}: ${reason}.`);
    return sarifLog({ root, exitCode, alerts, exempted: exempted.length, problems, notes });
}
