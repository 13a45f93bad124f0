// The environment in which the Pulumi CLI can list and export stacks without changing anything of the user's.
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";

/** A CLI that has no login and sees one of these takes its user for a coding agent, and signs up for an account. */
const AGENT_VARIABLES =
    /^(?:AI_AGENT|REPL_ID|GEMINI_CLI|(?:CURSOR|CODEX|ANTIGRAVITY|AUGMENT|COPILOT|GOOSE)_.*|(?:OPENCODE|CLAUDE).*)$/i;

/** `PULUMI_OPTION_*` sets any flag, such as --show-secrets or --file. */
const FLAG_VARIABLES = /^PULUMI_OPTION_/i;

/** Enough where the CLI is logged in to that backend already, as it is while it runs the pack. */
export function plainEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return { ...without(FLAG_VARIABLES, env), PULUMI_SKIP_UPDATE_CHECK: "true" };
}

function without(names: RegExp, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return Object.fromEntries(Object.entries(env).filter(([name]) => !names.test(name)));
}

export function readOnlyEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return {
        ...without(AGENT_VARIABLES, plainEnv(env)),
        // Without this, the CLI writes .pulumi/meta.yaml into a bucket that has no state yet.
        PULUMI_DIY_BACKEND_LEGACY_LAYOUT: "true",
        // Newer CLIs would refuse to read that layout.
        PULUMI_DIY_BACKEND_IGNORE_DEPRECATION_ERROR: "true",
    };
}

export interface LoginCopy {
    env: NodeJS.ProcessEnv;
    /** Deletes the copy of the login. Call it when the CLI has ended. */
    close(): void;
}

/**
 * Even a command that only reads saves its backend as the current login, along with any token from the environment.
 * The CLI has no switch against that, so it gets a copy of the login, in a folder that only the user can open.
 */
export function copyLogin(env: NodeJS.ProcessEnv = process.env): LoginCopy {
    const home = env.PULUMI_CREDENTIALS_PATH || env.PULUMI_HOME || path.join(homedir(), ".pulumi");
    const copy = mkdtempSync(path.join(tmpdir(), "gcp-upgrade-login-"));
    const close = (): void => rmSync(copy, { recursive: true, force: true });
    try {
        for (const name of ["credentials.json", "config.json"]) {
            if (existsSync(path.join(home, name))) copyFileSync(path.join(home, name), path.join(copy, name));
        }
    } catch (error) {
        close();
        throw error;
    }
    return { env: { ...readOnlyEnv(env), PULUMI_CREDENTIALS_PATH: copy }, close };
}
