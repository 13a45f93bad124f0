// Which of pip, Poetry, uv, PDM and Pipenv installs a Python program, and what it is told to install.
import { intersects } from "semver";
import { valueAt } from "../../../../model/values";
import { isBefore } from "../../../../model/versions";
import {
    type Declaration,
    declaredAt,
    type Ecosystem,
    type Installation,
    type LeastVersions,
    type TooOld,
} from "../../../packages/ecosystem";
import { floorOf, fullVersion } from "../../../packages/ranges";
import type { Documents, Parsed } from "../../../projects/documents";
import { relativePath, type TextFile } from "../../../projects/files";
import { type Located, locateToml } from "../../../projects/formats";
import type { Project } from "../../../projects/project";
import { compiledLock, GCP, type PythonLock, parsePipfileLock, parseTomlLock } from "./locks";
import { inPipfile, inPyproject, pythonRangeIn } from "./pyproject";
import { inRequirements, inSetuptools } from "./requirements";

const REQUIREMENTS = "requirements.txt";
/** pip-tools compiles this file, which makes requirements.txt a lock file. */
const REQUIREMENTS_SOURCE = "requirements.in";
const PYTHON_PIN = ".python-version";

const INSTALL_COMMANDS = {
    uv: "uv sync",
    poetry: "poetry lock && poetry install",
    pdm: "pdm lock --update-reuse && pdm sync",
    pipenv: "pipenv install",
};
type Manager = "pip" | keyof typeof INSTALL_COMMANDS;

export const python: Ecosystem = {
    manifestName: /^(?:requirements\.(?:txt|in)|pyproject\.toml|Pipfile|setup\.py)$/,
    sourceName: /\.py$/,
    sdkName: /\bpulumi_gcp\b/,
    installationAt: (dir, documents, { manager }) => installationOf(GCP, dir, manager, documents),
    tooOld,
};

/** `name` selects the declarations. What is locked is always pulumi-gcp's. */
function installationOf(
    name: string,
    dir: string,
    named: string | undefined,
    documents: Documents,
): Installation | undefined {
    const owner = ownerOf(dir, documents);
    if (!owner) return undefined;
    const inPyprojectOf = (each: string): Declaration[] => {
        const pyproject = pyprojectIn(each, documents);
        return pyproject ? inPyproject(pyproject, name) : [];
    };
    const workspace = uvWorkspaceOf(owner, documents);
    const manager = managerOf(owner, named, !!workspace, documents);
    const installation = (
        declarations: Declaration[],
        lock: PythonLock | undefined,
        command: string,
    ): Installation => ({
        manager,
        declarations,
        locked: lock?.locked,
        dependents: lock?.dependents ?? [],
        install: { command, dir: owner },
    });
    if (manager === "pipenv") {
        const pipfile = documents.readManifest(owner, "Pipfile", locateToml);
        const lock = documents.readManifest(owner, "Pipfile.lock", parsePipfileLock)?.content;
        // Pulumi itself knows no Pipenv, so such a project often has a requirements.txt too.
        const exported = inRequirements(owner, REQUIREMENTS, name, documents);
        return installation([...(pipfile ? inPipfile(pipfile, name) : []), ...exported], lock, INSTALL_COMMANDS.pipenv);
    }
    if (manager !== "pip") {
        const root = (manager === "uv" && workspace) || owner;
        const lock = documents.readManifest(root, `${manager}.lock`, parseTomlLock)?.content;
        const declared = [...new Set([owner, root])].flatMap(inPyprojectOf);
        const listed = declared.length > 0 || lock?.locked ? [] : inRequirements(owner, REQUIREMENTS, name, documents);
        return installation([...declared, ...listed], lock, INSTALL_COMMANDS[manager]);
    }
    const pip = `pip install ${documents.has(owner, REQUIREMENTS) ? `-r ${REQUIREMENTS}` : "."}`;
    if (documents.has(owner, REQUIREMENTS_SOURCE)) {
        const declared = inRequirements(owner, REQUIREMENTS_SOURCE, name, documents);
        const command = `pip-compile ${REQUIREMENTS_SOURCE} && pip install -r ${REQUIREMENTS}`;
        return installation(declared, compiledLock(owner, REQUIREMENTS, documents), command);
    }
    const listed = inRequirements(owner, REQUIREMENTS, name, documents);
    return installation([...listed, ...inPyprojectOf(owner), ...inSetuptools(owner, name, documents)], undefined, pip);
}

function tooOld({ main, manager: named }: Project, least: LeastVersions, documents: Documents): TooOld[] {
    const reaches = ({ range }: Declaration, version: string): boolean =>
        range === undefined || intersects(range, `>=${fullVersion(version)}`);
    const found: TooOld[] = [];
    const pulumi = installationOf("pulumi", main, named, documents);
    for (const declaration of pulumi?.declarations ?? []) {
        if (least.pulumi && !reaches(declaration, least.pulumi))
            found.push({ subject: "pulumi", least: least.pulumi, declaration });
    }
    const needed = least.python;
    if (!needed) return found;
    const pinDir = documents.upwardsFrom(main).find((each) => documents.has(each, PYTHON_PIN));
    const pinned = pinDir && documents.readManifest(pinDir, PYTHON_PIN, parsePythonPin)?.content;
    const owner = ownerOf(main, documents);
    const pyproject = owner && pyprojectIn(owner, documents);
    const supported = pyproject && pythonRangeIn(pyproject);
    for (const declaration of [pinned, supported]) {
        if (!declaration) continue;
        // pip resolves for the Python that runs it, and the others for every Python that the project supports.
        const floor = declaration === supported && pulumi?.manager !== "pip" && floorOf(declaration.range);
        if (reaches(declaration, needed) && !(floor && isBefore(floor, fullVersion(needed)))) continue;
        found.push({
            subject: "python",
            least: needed,
            declaration: { ...declaration, raise: () => "the version of Python is yours to choose" },
        });
    }
    return found;
}

function parsePythonPin(source: TextFile): Declaration | undefined {
    const minor = /^(?:\uFEFF?(?:c?python[-@]?)?)(\d+\.\d+)/m.exec(source.text);
    return minor ? declaredAt(source, { text: `${minor[1]}.*`, start: minor.index }, "python") : undefined;
}

/** The nearest folder with a manifest. A pyproject.toml that only sets up a linter is none. */
function ownerOf(dir: string, documents: Documents): string | undefined {
    const names = [REQUIREMENTS, REQUIREMENTS_SOURCE, "Pipfile"];
    return documents
        .upwardsFrom(dir)
        .find(
            (each) =>
                names.some((name) => documents.has(each, name)) ||
                declaresPackages(each, documents) ||
                inSetuptools(each, GCP, documents).length > 0,
        );
}

function pyprojectIn(dir: string, documents: Documents): Parsed<Located> | undefined {
    return documents.readManifest(dir, "pyproject.toml", locateToml);
}

function declaresPackages(dir: string, documents: Documents): boolean {
    const values = pyprojectIn(dir, documents)?.content.values;
    const tables = [["project"], ["dependency-groups"], ["tool", "poetry"], ["tool", "uv", "workspace"]];
    return tables.some((keys) => valueAt(values, ...keys));
}

function managerOf(dir: string, named: string | undefined, hasUvLock: boolean, documents: Documents): Manager {
    const hasRequirements = documents.has(dir, REQUIREMENTS) || documents.has(dir, REQUIREMENTS_SOURCE);
    if (named === "pip" && hasRequirements) return "pip";
    const fallback = documents.has(dir, "Pipfile") ? "pipenv" : "pip";
    // Pulumi turns a requirements.txt into a pyproject.toml the first time that it runs Poetry or uv.
    if (!declaresPackages(dir, documents)) return fallback;
    if (named === "poetry" || named === "uv") return named;
    if (hasUvLock) return "uv";
    const locked = (["poetry", "pdm"] as const).find((tool) => documents.has(dir, `${tool}.lock`));
    if (locked || hasRequirements || fallback === "pipenv") return locked ?? fallback;
    const tools = valueAt(pyprojectIn(dir, documents)?.content.values, "tool");
    return (["poetry", "uv", "pdm"] as const).find((tool) => valueAt(tools, tool)) ?? "pip";
}

/** The folder of the uv.lock that covers `member`. */
function uvWorkspaceOf(member: string, documents: Documents): string | undefined {
    return documents.upwardsFrom(member).find((root) => {
        const lock = documents.readManifest(root, "uv.lock", parseTomlLock);
        return lock && (root === member || lock.content.members.has(relativePath(root, member)));
    });
}
