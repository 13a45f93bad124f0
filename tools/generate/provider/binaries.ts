// Finds and downloads provider binaries. Nothing here runs one.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../../../src/model/digest";
import { InputError } from "../../../src/model/errors";
import { cacheDir } from "../cache";

const PACKAGE = "terraform-provider-google";
const CHANNEL = ["--override-channels", "--channel", "conda-forge"];

export interface Binary {
    file: string;
    sha256: string;
    origin: string;
}

export const originOf = (upstream: string): string => `${PACKAGE} ${upstream}`;

export const isBeta = ({ origin }: Binary): boolean => origin.startsWith(`${PACKAGE}-beta`);

/** Any provider binary. A release's file name, `terraform-provider-google-beta_v7.45.0_x5`, gives its origin. */
export function localBinary(file: string): Binary {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${file}.`);
    const origin = path.basename(file).replace(/_v(\d[^_]*).*/, " $1");
    return { file: path.resolve(file), sha256: sha256(readFileSync(file)), origin };
}

/** HashiCorp's release of the beta provider, which pulumi-gcp bridges. Undefined if it cannot be downloaded. */
export function betaBinary(upstream: string, log: (line: string) => void): Binary | undefined {
    const dir = cacheDir("provider-beta", upstream);
    const provider = { source: "hashicorp/google-beta", version: `= ${upstream}` };
    const config = { terraform: { required_providers: { "google-beta": provider } } };
    writeFileSync(path.join(dir, "main.tf.json"), JSON.stringify(config));
    // `init` downloads the provider and checks its signature. It does not start it.
    const args = ["init", "-backend=false", "-input=false", "-no-color"];
    const env = { ...process.env, CHECKPOINT_DISABLE: "1", TF_PLUGIN_CACHE_DIR: "" };
    const { error, status, stderr } = spawnSync("terraform", args, { cwd: dir, encoding: "utf8", env });
    if (error) throw new InputError(`Cannot run terraform: ${error.message}. Install it to download the provider.`);
    const file = status === 0 && binaryUnder(dir, `${PACKAGE}-beta`);
    if (file) return localBinary(file);
    log(`terraform could not install ${PACKAGE}-beta ${upstream}: ${stderr.trim()}`);
    return undefined;
}

/** conda-forge's build of an upstream version, which lacks the beta features, or undefined if the channel does not serve it. */
export function condaBinary(upstream: string): Binary | undefined {
    const prefix = cacheDir("provider", upstream);
    if (!installedIn(prefix)) {
        // micromamba refuses a folder that exists and is no environment, such as an interrupted one.
        rmSync(prefix, { recursive: true });
        const args = ["create", "--yes", "--no-deps", "--prefix", prefix, ...CHANNEL, `${PACKAGE}==${upstream}`];
        const { error, status, stdout, stderr } = spawnSync("micromamba", args, { encoding: "utf8" });
        if (error) throw new InputError(`Cannot run micromamba: ${error.message}. Install it, or pass a binary.`);
        if (status !== 0 && /does not exist|nothing provides/.test(stdout + stderr)) return undefined;
        if (status !== 0) throw new InputError(`micromamba could not install ${originOf(upstream)}: ${stderr.trim()}`);
    }
    const file = installedIn(prefix);
    if (!file) throw new InputError(`The package ${originOf(upstream)} has no binary under ${prefix}.`);
    return { ...localBinary(file), origin: originOf(upstream) };
}

/** A package's record is written after its files, so an interrupted install has none. */
function installedIn(prefix: string): string | undefined {
    const records = path.join(prefix, "conda-meta");
    if (!existsSync(records) || !readdirSync(records).some((name) => name.startsWith(PACKAGE))) return undefined;
    return binaryUnder(prefix, PACKAGE);
}

function binaryUnder(dir: string, name: string): string | undefined {
    const files = readdirSync(dir, { recursive: true, encoding: "utf8" });
    const found = files.find((file) => path.basename(file).startsWith(`${name}_v`));
    return found && path.join(dir, found);
}
