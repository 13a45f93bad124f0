// The saved state of the stack that a preview or an update is running on, through the user's own CLI.

import { spawnSync } from "node:child_process";
import type { StateFault } from "../model/gaps/versions";
import { LIMITS } from "../model/limits";
import { stackNameOf } from "../model/urns";
import type { Stack } from "../model/use";
import { toStack } from "./document";

const TIMEOUT_MS = 30_000;

/**
 * It blocks on purpose: an update rewrites state, so no resource may go through until this is read. Secrets stay
 * encrypted, and the CLI's errors are not passed on, since they can hold a backend's address with its credentials.
 */
export function readDeployed(
    anyUrn: string,
    env: NodeJS.ProcessEnv = process.env,
    timeout = TIMEOUT_MS,
): Stack | StateFault {
    const name = stackNameOf(anyUrn);
    const organization = env.PULUMI_ORGANIZATION || env.PULUMI_NODEJS_ORGANIZATION || "organization";
    const args = ["stack", "export", "--non-interactive", `--stack=${organization}/${name}`];
    const { error, status, stdout } = spawnSync("pulumi", args, {
        env: { ...env, PULUMI_SKIP_UPDATE_CHECK: "true" },
        encoding: "utf8",
        maxBuffer: LIMITS.stateBytes,
        timeout,
        killSignal: "SIGKILL",
    });
    const code = (error as NodeJS.ErrnoException | undefined)?.code;
    if (code === "ENOENT") return "no-cli";
    if (code === "ETIMEDOUT") return "timeout";
    if (error || status !== 0) return "failed";
    try {
        const stack = toStack(JSON.parse(stdout));
        return stack.name === undefined || stack.name === name ? stack : "other-stack";
    } catch {
        return "failed";
    }
}
