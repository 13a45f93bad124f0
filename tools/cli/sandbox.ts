import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import {
    CommandError,
    type ConfigMap,
    type EngineEvent,
    LocalWorkspace,
    PulumiCommand,
    type PulumiFn,
    type Stack,
} from "@pulumi/pulumi/automation";
import type { ExtraDefaults } from "../stand-in/defaults";
import { PACK_LAUNCHERS, writeLauncher, writePackLaunchers } from "./launchers";
import { locatePulumi } from "./locate";

export interface SandboxOptions {
    project?: string;
    stack?: string;
    /** Added to the CLI's environment. Nothing named PULUMI_* is inherited. */
    env?: Record<string, string>;
}

export interface RunOptions {
    program: PulumiFn;
    /** A pack's folder, for `--policy-pack`. A relative one starts from `Sandbox.workDir`. */
    pack?: string;
    /** For `--policy-pack-config`: a file, or its content. */
    packConfig?: string | object;
    /** URNs, for `--target`. */
    target?: string[];
    /** Defaults for the stand-in provider to fill in, over the measured ones. */
    defaults?: ExtraDefaults;
    env?: Record<string, string>;
    /** Interrupts the CLI and ends its plugins. By default, after five minutes. */
    signal?: AbortSignal;
    color?: "always" | "never";
    onOutput?: (text: string) => void;
    onEvent?: (event: EngineEvent) => void;
}

export interface Violation {
    policy: string;
    level: string;
    urn: string;
    message: string;
}

export interface CommandOutcome {
    ok: boolean;
    /** Standard output and standard error together. */
    output: string;
}

export interface RunOutcome extends CommandOutcome {
    interrupted: boolean;
    violations: Violation[];
}

/** The real Pulumi CLI with a private home, a file backend and the stand-in provider. One command at a time. */
export class Sandbox {
    readonly dir = realpathSync(mkdtempSync(path.join(tmpdir(), "gcp-upgrade-")));
    readonly workDir = path.join(this.dir, "work");
    readonly env: Record<string, string | undefined>;
    private readonly plugins = path.join(this.dir, "plugins");
    private readonly lease = path.join(this.dir, "lease");
    private stack?: Stack;

    private constructor(
        private readonly cli: string,
        private readonly options: SandboxOptions,
    ) {
        process.once("exit", this.close);
        const backend = path.join(this.dir, "state");
        for (const folder of [this.workDir, backend]) mkdirSync(folder);
        writeFileSync(this.lease, "");
        writePackLaunchers(this.plugins);
        writeLauncher(this.plugins, "pulumi-resource-gcp", path.join(__dirname, "..", "stand-in", "provider.js"));
        const inherited = Object.keys(process.env).filter((name) => name.startsWith("PULUMI_"));
        this.env = {
            ...Object.fromEntries([...inherited, "GCP_UPGRADE_TARGET"].map((name) => [name, undefined])),
            PATH: [path.dirname(cli), this.plugins, process.env.PATH].join(path.delimiter),
            PULUMI_HOME: path.join(this.dir, "home"),
            PULUMI_BACKEND_URL: `file://${backend}`,
            PULUMI_CONFIG_PASSPHRASE: "sandbox",
            PULUMI_SKIP_UPDATE_CHECK: "true",
            PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
            NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(require.resolve("./watchdog"))}`,
            SANDBOX_LEASE: this.lease,
            ...options.env,
        };
    }

    static async create(options: SandboxOptions = {}): Promise<Sandbox> {
        return new Sandbox(await locatePulumi(), options);
    }

    /** Removes every file, which also ends any plugin that is still running. */
    readonly close = (): void => {
        process.off("exit", this.close);
        rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
    };

    async version(): Promise<string> {
        return (await this.pulumi(["version"])).output.trim().split("\n")[0]?.replace(/^v/, "") ?? "";
    }

    pulumi(args: string[], cwd: string = this.workDir): Promise<CommandOutcome> {
        return this.exec(this.cli, [...args, "--non-interactive"], cwd);
    }

    /** Runs any program in the sandbox's environment. */
    exec(file: string, args: string[], cwd: string = this.workDir): Promise<CommandOutcome> {
        return new Promise((resolve) => {
            const options = { cwd, env: { ...process.env, ...this.env }, maxBuffer: 2 ** 28 };
            execFile(file, args, options, (error, stdout, stderr) => {
                resolve({ ok: !error, output: stdout + stderr || (error?.message ?? "") });
            });
        });
    }

    /** Writes a JSON file in the sandbox and returns its path. */
    writeJson(name: string, content: unknown): string {
        const file = path.join(this.dir, name);
        writeFileSync(file, JSON.stringify(content));
        return file;
    }

    async setConfig(config: ConfigMap): Promise<void> {
        await (await this.selectStack()).setAllConfig(config);
    }

    preview(options: RunOptions): Promise<RunOutcome> {
        return this.run("preview", options);
    }

    up(options: RunOptions): Promise<RunOutcome> {
        return this.run("up", options);
    }

    private async run(operation: "preview" | "up", options: RunOptions): Promise<RunOutcome> {
        const { program, pack, packConfig, color = "never", signal = AbortSignal.timeout(300_000) } = options;
        const stack = await this.selectStack();
        const env = { ...this.env, STAND_IN_DEFAULTS: JSON.stringify(options.defaults ?? {}), ...options.env };
        stack.workspace.envVars = env as Record<string, string>;
        const configFile = typeof packConfig === "object" ? this.writeJson("pack-config.json", packConfig) : packConfig;

        const outcome: RunOutcome = { ok: true, interrupted: false, output: "", violations: [] };
        const onOutput = (text: string): void => {
            outcome.output += text;
            options.onOutput?.(text);
        };
        const onEvent = (event: EngineEvent): void => {
            if (event.policyEvent) outcome.violations.push(violationOf(event.policyEvent));
            options.onEvent?.(event);
        };
        const endPlugins = (): void => {
            outcome.interrupted = true;
            rmSync(this.lease, { force: true });
        };
        signal.addEventListener("abort", endPlugins);
        try {
            await stack[operation]({
                program,
                policyPacks: pack ? [pack] : [],
                policyPackConfigs: configFile ? [configFile] : [],
                target: options.target,
                color,
                onOutput,
                onError: onOutput,
                onEvent,
                signal,
            });
        } catch (error) {
            if (!(error instanceof CommandError)) throw error;
            outcome.ok = false;
        } finally {
            signal.removeEventListener("abort", endPlugins);
            if (outcome.interrupted) writeFileSync(this.lease, "");
        }
        return outcome;
    }

    private async selectStack(): Promise<Stack> {
        const { project = "sandbox", stack = "dev" } = this.options;
        // Plugins that the project names serve every version, and draw no warning as those from PATH do.
        const plugins = {
            providers: [{ name: "gcp", path: this.plugins }],
            analyzers: PACK_LAUNCHERS.map((name) => ({ name, path: this.plugins })),
        };
        const projectSettings = { name: project, runtime: "nodejs" as const, plugins };
        this.stack ??= await LocalWorkspace.createStack(
            { projectName: project, stackName: stack, program: async () => {} },
            {
                workDir: this.workDir,
                projectSettings,
                secretsProvider: "passphrase",
                envVars: this.env as Record<string, string>,
                pulumiCommand: await this.command(),
            },
        );
        return this.stack;
    }

    /** The Automation API looks for a CLI only at `<root>/bin/pulumi`. */
    private command(): Promise<PulumiCommand> {
        mkdirSync(path.join(this.dir, "bin"), { recursive: true });
        rmSync(path.join(this.dir, "bin", "pulumi"), { force: true });
        symlinkSync(this.cli, path.join(this.dir, "bin", "pulumi"));
        return PulumiCommand.get({ root: this.dir });
    }
}

function violationOf(event: NonNullable<EngineEvent["policyEvent"]>): Violation {
    const text = stripVTControlCharacters(event.message.replace(/<\{%.*?%\}>/g, "")).trim();
    // The first line is the policy's description.
    const message = text.slice(text.indexOf("\n") + 1);
    return { policy: event.policyName, level: event.enforcementLevel, urn: event.resourceUrn ?? "", message };
}
