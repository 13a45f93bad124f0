// Runs the user's own Pulumi CLI, with their login. Its output stays in memory.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../model/errors";
import { LIMITS, tooLarge } from "../../model/limits";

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
const PASSING =
    /\[(408|429|5\d\d)\]|rate.?limit|timeout|timed out|connection reset|\bEOF\b|SlowDown|ResourceExhausted/i;

export class PulumiCli {
    /** A rate limit is the account's, so every call waits out a pause that one of them has earned. */
    private quietUntil = 0;

    constructor(private readonly options: CliOptions = {}) {}

    /** Standard output. Throws an InputError whose message is the cause. */
    async run(args: string[]): Promise<string> {
        const pauses = [...(this.options.pauses ?? PAUSES)];
        for (;;) {
            while (performance.now() < this.quietUntil) await sleep(this.quietUntil - performance.now());
            const outcome = await this.once(args);
            if (typeof outcome === "string") return outcome;
            const pause = outcome.isPassing ? pauses.shift() : undefined;
            if (pause === undefined) throw new InputError(outcome.cause);
            this.options.onRetry?.(outcome.cause);
            this.quietUntil = Math.max(this.quietUntil, performance.now() + pause);
        }
    }

    private once(args: string[]): Promise<string | { cause: string; isPassing?: boolean }> {
        const { url, timeout = TIMEOUT } = this.options;
        const env = { ...process.env, PULUMI_SKIP_UPDATE_CHECK: "true", ...(url && { PULUMI_BACKEND_URL: url }) };
        const options = { env, timeout, maxBuffer: LIMITS.stateBytes, killSignal: "SIGKILL" as const };
        return new Promise((resolve) => {
            const all = [...args, "--non-interactive", "--color=never"];
            const child = execFile("pulumi", all, options, (error, stdout, stderr) => {
                if (!error) resolve(stdout);
                else if (error.code === "ENOENT") resolve({ cause: "there is no `pulumi` command on PATH" });
                else if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")
                    resolve({ cause: tooLarge("it", LIMITS.stateBytes).message });
                else if (error.killed) resolve({ cause: `pulumi gave no answer in ${timeout / 1000} seconds` });
                else {
                    const said = complaintIn(stderr);
                    const cause = said ? `pulumi said: ${said}` : `pulumi ended with ${error.code ?? error.signal}`;
                    // The stack's own name can be in the complaint, and can hold any word.
                    resolve({ cause, isPassing: PASSING.test(said.replace(/'[^']*'/g, "")) });
                }
            });
            child.stdin?.end();
        });
    }
}

/** Only the CLI's error line, since a crash prints whatever it held. A URL's password or signed query is left out. */
function complaintIn(stderr: string): string {
    const [, line = ""] = /^error: (.*)/m.exec(stderr) ?? [];
    return withoutCredentials(line).slice(0, LONGEST_CAUSE).trim().replace(/\.$/, "");
}

export function withoutCredentials(text: string): string {
    return text.replace(/(?<=:\/\/)[^\s"]*@/g, "").replace(/(:\/\/[^\s"?]*)\?[^\s"]*/g, "$1");
}
