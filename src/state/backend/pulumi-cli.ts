// Runs the user's own Pulumi CLI, with their login. Its output stays in memory.
import type { ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import { systemCause } from "../../files/file-text";
import { InputError } from "../../model/errors";
import { LIMITS, tooLarge } from "../../model/limits";
import { copyLogin, type LoginCopy } from "./read-only";

export interface CliOptions {
    /** In place of the backend that the user is logged in to. */
    url?: string | undefined;
    /** How long to wait before each further try, in milliseconds. */
    pauses?: readonly number[];
    timeout?: number;
    onRetry?: (cause: string) => void;
}

const PAUSES = [1000, 3000, 9000, 27_000];
const TIMEOUT = 5 * 60_000;
const LONGEST_CAUSE = 300;
/** The CLI has one exit code for every failure, so only its words tell which are worth another try. */
const TEMPORARY =
    /\[(408|429|5\d\d)\]|rate.?limit|timeout|timed out|connection reset|\bEOF\b|SlowDown|ResourceExhausted/i;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface CliFailure {
    cause: string;
    isTemporary?: boolean;
}

export class PulumiCli {
    /** A rate limit applies to the whole account, so when one call hits it, all calls wait. */
    private quietUntil = 0;
    private login?: LoginCopy;
    private readonly running = new Set<ChildProcess>();

    constructor(private readonly options: CliOptions = {}) {}

    /** Standard output. Throws an InputError whose message is the cause. */
    async run(args: string[]): Promise<string> {
        const pauses = [...(this.options.pauses ?? PAUSES)];
        for (;;) {
            while (performance.now() < this.quietUntil) await sleep(this.quietUntil - performance.now());
            const outcome = await this.once(args);
            if (typeof outcome === "string") return outcome;
            const pause = outcome.isTemporary ? pauses.shift() : undefined;
            if (pause === undefined) throw new InputError(outcome.cause);
            this.options.onRetry?.(outcome.cause);
            this.quietUntil = Math.max(this.quietUntil, performance.now() + pause);
        }
    }

    /** Ends the calls that still run, and deletes the copy of the login. It also happens when the process ends. */
    readonly close = (): void => {
        for (const child of this.running) child.kill("SIGKILL");
        this.login?.close();
        this.login = undefined;
        process.off("exit", this.close);
        for (const signal of SIGNALS) process.off(signal, this.onSignal);
    };

    private readonly onSignal = (signal: NodeJS.Signals): void => {
        this.close();
        process.kill(process.pid, signal);
    };

    private get env(): NodeJS.ProcessEnv {
        if (!this.login) {
            try {
                this.login = copyLogin();
            } catch (error) {
                throw new InputError(`your Pulumi login cannot be copied to a temporary folder: ${systemCause(error)}`);
            }
            process.on("exit", this.close);
            for (const signal of SIGNALS) process.on(signal, this.onSignal);
        }
        const { url } = this.options;
        return { ...this.login.env, ...(url && { PULUMI_BACKEND_URL: url }) };
    }

    private once(args: string[]): Promise<string | CliFailure> {
        const { timeout = TIMEOUT } = this.options;
        const child = spawn("pulumi", [...args, "--non-interactive", "--color=never"], { env: this.env });
        this.running.add(child);
        child.stdin?.end();
        return new Promise((resolve) => {
            const finish = (outcome: string | CliFailure): void => {
                clearTimeout(timer);
                this.running.delete(child);
                child.kill("SIGKILL");
                child.stdout?.destroy();
                child.stderr?.destroy();
                resolve(outcome);
            };
            const timer = setTimeout(finish, timeout, { cause: `pulumi gave no answer in ${timeout / 1000} seconds` });
            const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
            let size = 0;
            for (const stream of ["stdout", "stderr"] as const) {
                child[stream]?.on("data", (chunk: Buffer) => {
                    output[stream].push(chunk);
                    size += chunk.length;
                    if (size > LIMITS.stateBytes) finish({ cause: tooLarge("it", LIMITS.stateBytes).message });
                });
            }
            child.on("error", ({ code }: NodeJS.ErrnoException) =>
                finish({
                    cause: code === "ENOENT" ? "there is no `pulumi` command on PATH" : `pulumi cannot start (${code})`,
                }),
            );
            child.on("close", (status, signal) => {
                if (status === 0) finish(Buffer.concat(output.stdout).toString());
                else finish(failureOf(Buffer.concat(output.stderr).toString(), status ?? signal));
            });
        });
    }
}

function failureOf(stderr: string, ending: number | string | null): CliFailure {
    const said = complaintIn(stderr);
    return {
        cause: said ? `pulumi said: ${said}` : `pulumi ended with ${ending}`,
        // The stack's own name can be in the complaint, and can hold any word.
        isTemporary: TEMPORARY.test(said.replace(/'[^']*'/g, "")),
    };
}

/** Only the CLI's error line, since a crash prints whatever it held. A URL's password or signed query is left out. */
function complaintIn(stderr: string): string {
    const [, line = ""] = /^error:[\s=]*(.*)/m.exec(stderr) ?? [];
    return withoutCredentials(line).slice(0, LONGEST_CAUSE).trim().replace(/\.$/, "");
}

export function withoutCredentials(text: string): string {
    return text.replace(/(?<=:\/\/)[^\s"]*@/g, "").replace(/(:\/\/[^\s"?]*)\?[^\s"]*/g, "$1");
}
