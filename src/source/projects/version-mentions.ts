// Files that name a version of pulumi-gcp and that no bump edits: build files, scripts, workflows and generated code.
import path from "node:path";
import { PROJECT_FILES } from "../../files/project-file";
import { ECOSYSTEMS } from "../languages";
import { textOrNothing } from "./files";
import { isGenerated } from "./sources";
import { type Area, walk } from "./walk";

export interface VersionMention {
    file: string;
    line: number;
    major: number;
    /** The folder of the Pulumi project that holds the file, if one does. */
    projectDir: string | undefined;
    /** The nearest folder with a manifest, or else the given folder. */
    packageDir: string;
    isManifest: boolean;
}

const BUILD_FILE =
    /(?:docker|container|make|just|earth|jenkins)file|^(?:BUILD|WORKSPACE|\.tool-versions|package\.json|go\.mod|Pipfile)$|\.(?:bazel|bzl|mk|sh|bash|ps1|nix|ya?ml|toml|txt|in|cfg|ini)$/i;
/** The install rewrites these. */
const LOCK_FILE = /lock\b|^modules\.txt$/;
/** As in `pulumi-gcp==8.1.0`, `pulumi_gcp_sdk_v8`, `"@pulumi/gcp": "^8.1.0"` and `plugin install resource gcp 8.1.0`. */
const PACKAGE =
    /(?:pulumi[-_/]gcp(?:[-_/]sdk)?|resource[ -]gcp)[ \t"'@=:>~^/_-]+(?:version[ =])?v?(\d+)(?=\.[\dx*]|(?<=v\d+))/gi;
/** The Automation API's `installPlugin("gcp", "v8.1.0")`. */
const PLUGIN_CALL = /install_?plugin\([^()]{0,80}?["']gcp["']\s*,\s*["']v?(\d+)\./gi;

export function versionMentionsIn(area: Area): VersionMention[] {
    const mentions: VersionMention[] = [];
    const owners = new Map<string, Pick<VersionMention, "projectDir" | "packageDir">>();
    const ecosystems = [...ECOSYSTEMS.values()];
    const isManifest = (name: string): boolean => ecosystems.some(({ manifestName }) => manifestName.test(name));
    walk(area.root, area, { problems: [], skipped: [] }, ({ dir, entries, resolve }) => {
        const above = owners.get(path.dirname(dir));
        const owner = {
            projectDir: PROJECT_FILES.some((name) => entries.has(name)) ? dir : above?.projectDir,
            packageDir: [...entries.keys()].some(isManifest) ? dir : (above?.packageDir ?? area.root),
        };
        owners.set(dir, owner);
        for (const name of entries.keys()) {
            const isBuildFile = BUILD_FILE.test(name) && !LOCK_FILE.test(name);
            const file = (isBuildFile || ecosystems.some(({ sourceName }) => sourceName.test(name))) && resolve(name);
            const text = file ? textOrNothing(file) : "";
            if (!file || !text.includes("gcp")) continue;
            const matches = [...text.matchAll(isBuildFile || isGenerated(file) ? PACKAGE : PLUGIN_CALL)];
            const [oldest] = matches.sort((a, b) => Number(a[1]) - Number(b[1]));
            if (!oldest) continue;
            const line = text.slice(0, oldest.index).split("\n").length;
            mentions.push({ file, line, major: Number(oldest[1]), ...owner, isManifest: isManifest(name) });
        }
        return true;
    });
    return mentions;
}
