// What lies around a program's code: the default provider's config, and what the new SDK needs installed.

import { PROVIDER_TOKEN } from "../../model/names";
import { HAS_MORE_KEYS } from "../../model/values";
import type { Dependencies } from "../projects/dependencies";
import type { Position, Project } from "../projects/project";
import type { StackConfig } from "../projects/stack-config";
import type { Context } from "./context";
import { hitOf, programHit, type SourceHit } from "./hits";

/** An imported environment can set any key. */
export function providerInputsOf({ entries, open }: StackConfig): object {
    return {
        ...Object.fromEntries(entries.map(({ key, value }) => [key, value])),
        ...(open && { [HAS_MORE_KEYS]: true }),
    };
}

/** A finding about a key that no stack sets is given once, at `fallback`. */
export function checkProviderConfig(
    configs: StackConfig[],
    fallback: Position,
    { analyzer, version, deployedVersion }: Context,
): SourceHit[] {
    const all = configs.length > 0 ? configs.map(({ entries }) => entries) : [[]];
    return all.flatMap((entries) => {
        const inputs = Object.fromEntries(entries.map(({ key, value }) => [key, value]));
        return analyzer
            .check({ type: PROVIDER_TOKEN, version, deployedVersion, inputs, defaultsKnown: true })
            .map((finding) => {
                const [key] = finding.type === "change" ? finding.change.path.split(".") : [];
                const at = entries.find((entry) => entry.key === key)?.at ?? fallback;
                return { ...hitOf(finding, { ...at, type: PROVIDER_TOKEN }), site: { kind: "config" } };
            });
    });
}

export function checkRequirements(project: Project, dependencies: Dependencies, context: Context): SourceHit[] {
    if (project.runtime !== "python") return [];
    const { facts, from, to } = context;
    const changes = facts.requirementChanges(from, to);
    return dependencies.conflictsOf(project, facts.leastVersions(to)).flatMap(({ subject, at, edits }) => {
        const change = changes.find((each) => each.subject === subject);
        const site = { kind: "requirement", isRaised: edits.length > 0 } as const;
        return change ? [{ ...programHit(change, at, context), site }] : [];
    });
}
