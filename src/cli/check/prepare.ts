// The start that `check` and `fix` share.

import { StoredDataset } from "../../dataset/dataset";
import { InputError } from "../../model/errors";
import type { Stack } from "../../model/use";
import { ProgramChecker } from "../../source/checks/project";
import { ProgramVerdict } from "../../source/checks/unit";
import type { Project } from "../../source/projects/project";
import { findStateFiles } from "../../state/find-files";
import { readStack } from "../../state/stack";
import { type LoadedConfig, loadConfig, type ScanFlags } from "../config";
import { warn } from "../terminal";

export interface ProgramFlags extends ScanFlags {
    state?: string[];
}

export async function prepare(
    given: string[],
    flags: ProgramFlags,
): Promise<{
    checker: ProgramChecker;
    verdict: ProgramVerdict;
    config: LoadedConfig;
    projects: Project[];
    folders: string[];
}> {
    const folders = given.length > 0 ? given : ["."];
    const dataset = new StoredDataset();
    const config = await loadConfig(flags, dataset.sdk.versions);
    for (const warning of config.warnings) warn(`The config ${flags.config}: ${warning}`);
    const checker = new ProgramChecker(dataset, config.settings, folders, await readStacks(flags));
    const { workspace } = checker;
    return {
        checker,
        verdict: new ProgramVerdict(dataset, config, workspace),
        config,
        projects: [...workspace.projects, ...workspace.libraries],
        folders,
    };
}

/** State that cannot be read stops the command: `fix` would otherwise edit on less evidence than it was given. */
async function readStacks({ state, config }: ProgramFlags): Promise<Stack[]> {
    if (!state) return [];
    const { files, problems } = findStateFiles(state, config);
    const stacks: Stack[] = [];
    for (const file of files) {
        try {
            stacks.push(await readStack(file));
        } catch (error) {
            if (!(error instanceof InputError)) throw error;
            problems.push({ file, reason: error.message });
        }
    }
    const [problem] = problems;
    if (problem) throw new InputError(`Cannot use the state ${problem.file}: ${problem.reason}.`);
    return stacks;
}
