// What is worth saying about a project, and is no finding.

import { moveGoImport } from "../../fix/names";
import { PROVIDER, resourceNameOf } from "../../model/names";
import { programIdOf } from "../../model/program-change";
import { majorOf } from "../../model/versions";
import type { SdkUses } from "../syntax/sdk-uses";
import type { Context } from "./context";
import type { SourceHit } from "./hits";
import type { ProjectCheck } from "./project";

/** `scan` asks a person to look for reads of these. Here the program has been searched. */
export function unreadOutputsOf(hits: SourceHit[], { state, facts, from, to }: Context): string[] {
    const types = new Set(
        state.stacks.flatMap(({ resources }) => resources.flatMap(({ type }) => resourceNameOf(type) ?? [])),
    );
    const ids = [...types]
        .filter((type) => type !== PROVIDER)
        .flatMap((type) => facts.changesOf(type, from, to).map(programIdOf));
    return ids.filter((id) => !hits.some(({ finding }) => finding.id === id)).sort();
}

export function notesOn({ checked, calls }: ProjectCheck, uses: SdkUses, hasState: boolean): string[] {
    if (!checked) return [];
    const { state, to, version, newest, dialect } = checked.context;
    const isOldImport = ({ node }: SdkUses["mentions"][number]): boolean =>
        node.kind === "import" && moveGoImport(node, majorOf(to)).length > 0;
    const notes = [
        newest &&
            newest !== version &&
            `It may be on any release from ${version} to ${newest}, and the oldest was assumed.`,
        calls === 0 &&
            "It depends on pulumi-gcp and makes no call to it. Only `scan` and the policy pack see what its dependencies create.",
        dialect.language === "go" &&
            uses.mentions.some(isOldImport) &&
            `Its import paths change to \`/sdk/v${majorOf(to)}/\`, which \`fix --bump\` does.`,
        hasState && state.stacks.length === 0 && "None of the given state is of this project.",
        state.stacks.length > 0 &&
            state.missing.length > 0 &&
            `No state was given for ${state.missing.length} of its stacks, so what state settled may not hold there.`,
    ];
    return notes.filter((note) => typeof note === "string" && note !== "") as string[];
}
