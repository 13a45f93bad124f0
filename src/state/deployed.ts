// The saved state of the stack that a preview or an update is running on, through the user's own CLI.

import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import { projectFileAbove } from "../files/project-file";
import type { StateFault } from "../model/gaps/versions";
import { LIMITS } from "../model/limits";
import { projectOf, stackNameOf } from "../model/urns";
import type { Stack } from "../model/use";
import { fieldOf, parseJson } from "../model/values";
import { plainEnv } from "./backend/read-only";
import { toStack } from "./document";
import type { RunningCli } from "./running-cli";

/** In milliseconds: the pause before each try, and the time for all tries together. */
const PATIENCE = { pauses: [0, 500, 2000], limit: 60_000 };
const HISTORY_LENGTH = 100;

/**
 * Runs the CLI in the project's folder, where it chooses the backend as the preview did. Secrets stay encrypted. The
 * CLI's errors are not passed on, since they can hold a backend's address with its credentials.
 */
export class StateReader {
    /** False where the project may name a backend that the pack cannot see. */
    readonly knowsBackend: boolean;
    private readonly folder: string | undefined;
    private readonly name: string;
    /** A self-managed backend in the old layout has no organization, and takes only the stack's own name. */
    private spellings: string[];
    private readonly deadline: number;

    constructor(
        anyUrn: string,
        private readonly cli: RunningCli | undefined,
        private readonly env: NodeJS.ProcessEnv = process.env,
        private readonly patience = PATIENCE,
    ) {
        // A shell's PWD can be anywhere, as under `--cwd` or the Automation API.
        this.folder = cli?.folder ?? (env.PWD && projectFileAbove(env.PWD, projectOf(anyUrn)) ? env.PWD : undefined);
        this.knowsBackend = !!(this.folder || env.PULUMI_BACKEND_URL) || !env.PULUMI_NODEJS_STACK;
        this.name = stackNameOf(anyUrn) ?? "";
        // PULUMI_ORGANIZATION can be the user's own variable, and name another organization.
        const organization = env.PULUMI_NODEJS_ORGANIZATION || "organization";
        const mayBeOldLayout = organization === "organization" && this.folder;
        this.spellings = [`${organization}/${this.name}`, ...(mayBeOldLayout ? this.name.split("/").slice(-1) : [])];
        this.deadline = performance.now() + patience.limit;
    }

    async exportStack(): Promise<Stack | StateFault> {
        let fault: StateFault = { cause: "timeout" };
        for (const pause of this.patience.pauses) {
            await sleep(pause);
            for (const spelling of this.spellings) {
                const printed = this.run(["stack", "export", `--stack=${spelling}`]);
                const outcome = typeof printed === "string" ? this.parse(printed) : printed;
                if ("resources" in outcome) {
                    this.spellings = [spelling];
                    return outcome;
                }
                fault = outcome;
                if (fault.cause !== "failed") return fault;
            }
        }
        return fault;
    }

    /** When the last deploy that succeeded ended, in milliseconds. 0 if that is not known. */
    lastSuccess(): number {
        const options = ["--json", `--page-size=${HISTORY_LENGTH}`, `--stack=${this.spellings[0]}`];
        const printed = this.run(["stack", "history", ...options]);
        const history = typeof printed === "string" && parseJson(printed, undefined);
        if (!Array.isArray(history)) return 0;
        const deploys = history.filter((entry) => fieldOf(entry, "kind") === "update");
        // State that was moved here from another backend has no history, and no deploy has failed on it.
        if (deploys.length === 0) return Date.now();
        const ends = deploys
            .filter((entry) => fieldOf(entry, "result") === "succeeded")
            .map((entry) => Date.parse(String(fieldOf(entry, "endTime"))) || 0);
        return Math.max(0, ...ends);
    }

    private run(args: string[]): string | StateFault {
        const timeout = Math.floor(this.deadline - performance.now());
        if (timeout <= 0) return { cause: "timeout" };
        const { error, status, stdout, stderr } = spawn.sync(
            this.cli?.file ?? "pulumi",
            [...args, "--non-interactive"],
            {
                cwd: this.folder,
                env: plainEnv(this.env),
                encoding: "utf8",
                maxBuffer: LIMITS.stateBytes,
                timeout,
                killSignal: "SIGKILL",
            },
        );
        const code = (error as NodeJS.ErrnoException | undefined)?.code;
        if (code === "ENOENT") return { cause: "no-cli" };
        if (code === "ETIMEDOUT") return { cause: "timeout" };
        if (code === "ENOBUFS") return { cause: "too-large" };
        return status === 0 ? stdout : { cause: "failed", httpStatus: /\[([45]\d\d)\]/.exec(stderr ?? "")?.[1] };
    }

    private parse(printed: string): Stack | StateFault {
        try {
            const stack = toStack(JSON.parse(printed));
            return stack.name === undefined || stack.name === this.name ? stack : { cause: "other-stack" };
        } catch {
            return { cause: "failed" };
        }
    }
}
