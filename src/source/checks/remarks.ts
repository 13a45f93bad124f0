// What is worth saying about a project, and is no finding.

import path from "node:path";
import { PROVIDER, resourceNameOf } from "../../model/names";
import { programIdOf } from "../../model/program-change";
import { majorOf } from "../../model/versions";
import { lineAndColumn } from "../syntax/positions";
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
    const { state, to, version, newest, earlier, dialect } = checked.context;
    const { majorInPath } = dialect.language.imports;
    const isOldImport = ({ node }: SdkUses["mentions"][number]): boolean =>
        node.kind === "import" && Number(majorInPath?.exec(node.module)?.[1]) !== majorOf(to);
    const [unparsed] = checked.program.files.flatMap((file) => file.unparsed);
    const notes = [
        unparsed &&
            `Some code did not parse, first at line ${lineAndColumn(unparsed.file, unparsed.start).line} of ${path.basename(unparsed.file.path)}. The code around it was checked.`,
        newest &&
            newest !== version &&
            `It may be on any release from ${version} to ${newest}, so it was checked from both.`,
        earlier &&
            `It asks for ${version}. Its lock file or git's HEAD has ${earlier.version}, which is taken to be deployed.`,
        calls === 0 &&
            uses.unread.length + checked.program.importedFiles.length === 0 &&
            "It depends on pulumi-gcp and makes no call to it. Only `scan` and the policy pack see what its dependencies create.",
        majorInPath &&
            uses.mentions.some(isOldImport) &&
            `Its import paths change to \`/sdk/v${majorOf(to)}/\`, which \`fix --bump\` does.`,
        hasState && state.stacks.length === 0 && "None of the given state is of this project.",
        state.stacks.length > 0 &&
            state.missing.length > 0 &&
            `No state was given for ${state.missing.length} of its stacks, so what state settled may not hold there.`,
    ];
    return notes.filter((note) => typeof note === "string" && note !== "") as string[];
}
