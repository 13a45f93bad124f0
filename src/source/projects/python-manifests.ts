// Which of pip, Poetry and uv installs a Python program, and what it is told to install.
import path from "node:path";
import { compareVersions, normalizeVersion } from "../../model/versions";
import { type Documents, listAt, parseToml, textAt, valueAt } from "./documents";
import { readText, relativePath, type TextFile } from "./files";
import { type Declaration, declaredAt, type Installation } from "./installation";
import { inPyproject, pythonRangeIn } from "./pyproject";
import { inRequirements, isPackage } from "./requirements";

const PYPROJECT = "pyproject.toml";
const PYTHON_PIN = ".python-version";
const REQUIREMENTS = "requirements.txt";
/** pip-tools compiles this file, which makes requirements.txt a lock file. */
const REQUIREMENTS_SOURCE = "requirements.in";

export function pythonInstallation(
    dir: string,
    named: string | undefined,
    documents: Documents,
    name = "pulumi-gcp",
): Installation | undefined {
    const owner = ownerOf(dir, documents);
    if (!owner) return undefined;
    const declaredIn = (...dirs: string[]): Declaration[] =>
        [...new Set(dirs)].flatMap((each) => {
            const pyproject = pyprojectIn(each, documents);
            return pyproject ? inPyproject(pyproject, name) : [];
        });
    const workspace = uvWorkspaceOf(owner, documents);
    const manager = managerOf(owner, named, !!workspace, documents);
    if (manager === "uv") {
        const root = workspace ?? owner;
        const locked = lockedIn(path.join(root, "uv.lock"), name, documents);
        return { manager, declarations: declaredIn(owner, root), locked, install: { command: "uv sync", dir: owner } };
    }
    if (manager === "poetry") {
        const locked = lockedIn(path.join(owner, "poetry.lock"), name, documents);
        return {
            manager,
            declarations: declaredIn(owner),
            locked,
            install: { command: "poetry lock && poetry install", dir: owner },
        };
    }

    const listed = inRequirements(path.join(owner, REQUIREMENTS), name, documents);
    const pip = `pip install ${documents.has(owner, REQUIREMENTS) ? `-r ${REQUIREMENTS}` : "."}`;
    if (!documents.has(owner, REQUIREMENTS_SOURCE)) {
        return {
            manager,
            declarations: [...listed, ...declaredIn(owner)],
            locked: undefined,
            install: { command: pip, dir: owner },
        };
    }
    const version = normalizeVersion(listed[0]?.range ?? "");
    return {
        manager,
        declarations: inRequirements(path.join(owner, REQUIREMENTS_SOURCE), name, documents),
        locked: version ? { version, file: path.join(owner, REQUIREMENTS) } : undefined,
        install: { command: `pip-compile ${REQUIREMENTS_SOURCE} && pip install -r ${REQUIREMENTS}`, dir: owner },
    };
}

/** `pinned` is the interpreter that .python-version selects, and `supported` is the range in pyproject.toml. */
export function pythonVersionsOf(
    dir: string,
    documents: Documents,
): Record<"pinned" | "supported", Declaration | undefined> {
    const pinDir = documents.upwardsFrom(dir).find((each) => documents.has(each, PYTHON_PIN));
    const pin = pinDir && readText(path.join(pinDir, PYTHON_PIN));
    const minor = pin && /^(?:\uFEFF?(?:c?python[-@]?)?)(\d+\.\d+)/m.exec(pin.text);
    const owner = ownerOf(dir, documents);
    const pyproject = owner && pyprojectIn(owner, documents);
    return {
        pinned: pin && minor ? declaredAt(pin, minor.index, `${minor[1]}.*`, "python") : undefined,
        supported: pyproject ? pythonRangeIn(pyproject) : undefined,
    };
}

/** The nearest folder with a manifest. A pyproject.toml that only sets up a linter is none. */
function ownerOf(dir: string, documents: Documents): string | undefined {
    return documents
        .upwardsFrom(dir)
        .find(
            (each) =>
                documents.has(each, REQUIREMENTS) ||
                documents.has(each, REQUIREMENTS_SOURCE) ||
                declaresPackages(each, documents),
        );
}

function pyprojectIn(dir: string, documents: Documents): (TextFile & { content: unknown }) | undefined {
    return documents.has(dir, PYPROJECT) ? documents.read(path.join(dir, PYPROJECT), parseToml) : undefined;
}

function declaresPackages(dir: string, documents: Documents): boolean {
    const pyproject = pyprojectIn(dir, documents)?.content;
    return [["project"], ["dependency-groups"], ["tool", "poetry"], ["tool", "uv", "workspace"]].some((keys) =>
        valueAt(pyproject, ...keys),
    );
}

function managerOf(
    dir: string,
    named: string | undefined,
    hasUvLock: boolean,
    documents: Documents,
): "pip" | "poetry" | "uv" {
    // Pulumi turns a requirements.txt into a pyproject.toml the first time that it runs Poetry or uv.
    if (named === "pip" || !declaresPackages(dir, documents)) return "pip";
    if (named === "poetry" || named === "uv") return named;
    if (hasUvLock) return "uv";
    if (documents.has(dir, "poetry.lock")) return "poetry";
    if (documents.has(dir, REQUIREMENTS)) return "pip";
    const tools = valueAt(pyprojectIn(dir, documents)?.content, "tool");
    return (["poetry", "uv"] as const).find((tool) => valueAt(tools, tool)) ?? "pip";
}

/** The folder of the uv.lock that covers `member`. */
function uvWorkspaceOf(member: string, documents: Documents): string | undefined {
    return documents.upwardsFrom(member).find((root) => {
        const lock = documents.has(root, "uv.lock") && documents.read(path.join(root, "uv.lock"), parseToml);
        const isMember = (entry: unknown): boolean =>
            (textAt(entry, "source", "editable") ?? textAt(entry, "source", "virtual")) === relativePath(root, member);
        return lock && (root === member || listAt(lock.content, "package").some(isMember));
    });
}

/** A lock file can hold one release for each version of Python. The oldest has the most changes ahead of it. */
function lockedIn(file: string, name: string, documents: Documents): Installation["locked"] {
    const [version] = listAt(documents.read(file, parseToml)?.content, "package")
        .filter((entry) => isPackage(textAt(entry, "name"), name))
        .flatMap((entry) => normalizeVersion(textAt(entry, "version") ?? "") ?? [])
        .sort(compareVersions);
    return version ? { version, file } : undefined;
}
