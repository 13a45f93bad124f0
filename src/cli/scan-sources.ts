// Where a scan's stacks come from: files, a backend, or both.

import { STANDARD_INPUT } from "../files/file-text";
import { InputError } from "../model/errors";
import type { FileProblem } from "../model/report";
import type { StackFilter, StackSource } from "../state/backend/backend";
import { findStateFiles } from "../state/find-files";
import { readStack } from "../state/stack";
import { warn } from "./terminal";

const PARALLEL = 4;
const MOST_PARALLEL = 32;

export interface SourceFlags extends StackFilter {
    /** True for the backend that the user is logged in to. */
    backend?: string | true;
    parallel?: string;
    showSecrets?: boolean;
}

export interface StackSources {
    total: number;
    stacks: Iterable<StackSource>;
    problems: FileProblem[];
    skipped: string[];
}

/** `own` are the command's other files, which may lie in a scanned folder. */
export async function findSources(
    paths: string[],
    flags: SourceFlags,
    own: (string | undefined)[],
): Promise<StackSources> {
    if (flags.backend === undefined) {
        if ([flags.org, flags.project, flags.tag, flags.parallel, flags.showSecrets].some((flag) => flag !== undefined))
            throw new InputError("--org, --project, --tag, --parallel and --show-secrets need --backend.");
        if (paths.length === 0) throw new InputError("Give a stack export, a folder of them, or --backend.");
    }
    const { files, problems, skipped } = findStateFiles(paths, ...own);
    const fetched = flags.backend === undefined ? undefined : await fromBackend(flags);
    const stacks = function* (): Iterable<StackSource> {
        for (const file of files)
            yield { name: file === STANDARD_INPUT ? "(standard input)" : file, read: () => readStack(file) };
        yield* fetched?.stacks ?? [];
    };
    return { total: files.length + (fetched?.total ?? 0), stacks: stacks(), problems, skipped };
}

async function fromBackend(flags: SourceFlags): Promise<Pick<StackSources, "total" | "stacks">> {
    // Loaded here, so that a scan of files does not wait for it.
    const { fetchStacks, listStacks }: typeof import("../state/backend/backend") = require("../state/backend/backend");
    const { PulumiCli }: typeof import("../state/backend/pulumi-cli") = require("../state/backend/pulumi-cli");
    const url = typeof flags.backend === "string" ? flags.backend : undefined;
    if (url !== undefined && !/^[a-z][a-z\d+.-]*:\/\//i.test(url))
        throw new InputError("--backend takes a URL, such as gs://bucket or file://folder, or nothing for your login.");
    // The CLI takes an empty filter for none, so an unset variable in a script would select every stack.
    if ([flags.org, flags.project, flags.tag?.split("=")[0]].some((flag) => flag?.trim() === ""))
        throw new InputError("--org, --project and --tag each need a name.");
    const parallel = Number(flags.parallel ?? PARALLEL);
    if (!Number.isInteger(parallel) || parallel < 1 || parallel > MOST_PARALLEL)
        throw new InputError(`--parallel takes a whole number from 1 to ${MOST_PARALLEL}.`);

    const cli = new PulumiCli({ url, onRetry: (cause) => warn(`Trying again, because ${cause}.`) });
    const names = await listStacks(cli, flags).catch((error: unknown) => {
        throw error instanceof InputError
            ? new InputError(`Cannot list the backend's stacks: ${error.message}.`)
            : error;
    });
    if (names.length === 0) {
        const isFiltered = [flags.org, flags.project, flags.tag].some((flag) => flag !== undefined);
        throw new InputError(`The backend has no stack${isFiltered ? " that --org, --project and --tag allow" : ""}.`);
    }
    return { total: names.length, stacks: fetchStacks(cli, names, { parallel, showSecrets: flags.showSecrets }) };
}
