import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command } from "commander";
import spawn from "cross-spawn";
import which from "which";
import { InputError } from "../../src/model/errors";
import { isBefore, normalizeVersion } from "../../src/model/versions";
import { writePackLaunchers } from "../cli/launchers";
import { runMain } from "../main";
import { ROOT } from "../paths";
import { npm, stagePack } from "./stage";

const FIRST_WITH_METADATA = "3.197.0";

function publish(organization: string | undefined): boolean {
    const cli = which.sync("pulumi", { nothrow: true });
    if (!cli) throw new InputError("No `pulumi` on PATH. Install the Pulumi CLI and run `pulumi login`.");
    const version = normalizeVersion(spawn.sync(cli, ["version"], { encoding: "utf8" }).stdout ?? "");
    if (version && isBefore(version, FIRST_WITH_METADATA)) {
        console.error(
            `warning: Pulumi ${version} does not publish the readme, severities, tags or remediation steps. ` +
                `Publish with ${FIRST_WITH_METADATA} or later to see them in the console.`,
        );
    }

    const temporary = mkdtempSync(path.join(tmpdir(), "gcp-upgrade-publish-"));
    process.once("exit", () => rmSync(temporary, { recursive: true, force: true }));
    const stage = path.join(temporary, "pack");
    const launchers = path.join(temporary, "launchers");
    console.error("Staging the pack and installing its dependencies");
    stagePack(ROOT, stage);
    // The CLI starts the pack before it uploads it, so this also tries the install that consumers will run.
    npm(["install", "--no-audit", "--no-fund"], stage);
    writePackLaunchers(launchers);

    // Set in place, because Windows spells it `Path`, and a copy of the environment would hold both.
    process.env.PATH = [process.env.PATH, launchers].join(path.delimiter);
    const args = ["policy", "publish", ...(organization ? [organization] : [])];
    return spawn.sync(cli, args, { cwd: stage, stdio: "inherit" }).status === 0;
}

new Command("npm run publish-pack --")
    .description("Runs `pulumi policy publish` on a copy that holds only code, data and run-time dependencies.")
    .argument("[organization]", "by default, your default organization in Pulumi Cloud")
    .action((organization?: string) => runMain(async () => publish(organization)))
    .parse();
