import { fixingFor } from "../../fix/repairs";
import { exitCodeOf } from "../../verdict/status";
import { type OutputFlags, printReport } from "../output";
import { type ProgramFlags, prepare } from "./prepare";

export async function check(folders: string[], options: ProgramFlags & OutputFlags): Promise<number> {
    const { checker, verdict, config, projects } = await prepare(folders, options);
    for (const project of projects) {
        const check = await checker.check(project);
        verdict.add(check, fixingFor(check, checker.workspace, config));
    }
    const report = verdict.finish();
    await printReport(report, options);
    return exitCodeOf(report);
}
