// NuGet: a project file, the projects that it references, and the Directory.*.props files above them.
import path from "node:path";
import { elementsIn, elementText, expand, unedited, withoutXmlComments } from "../../packages/build-files";
import type { Declaration, Ecosystem, Installation } from "../../packages/ecosystem";
import { lockedAt } from "../../packages/lock-files";
import { floorOf, fromInterval } from "../../packages/ranges";
import type { Documents, Parsed } from "../../projects/documents";
import { keysAt, parseJsonFile, textAt } from "../../projects/formats";

const PROJECT_FILE = /\.(?:cs|fs|vb)proj$/;
const SHARED_FILES = ["Directory.Build.props", "Directory.Build.targets", "Directory.Packages.props"];
const GCP = /^Pulumi\.Gcp$/i;

export const dotnet: Ecosystem = {
    manifestName: PROJECT_FILE,
    sourceName: /\.(?:cs|fsx?|vb)$/,
    sdkName: /Pulumi\.Gcp\b/i,
    installationAt,
};

function installationAt(dir: string, documents: Documents): Installation {
    const files = new Set(
        [...documents.namesIn(dir)].filter((name) => PROJECT_FILE.test(name)).map((name) => path.join(dir, name)),
    );
    const declarations: Declaration[] = [];
    for (const file of files) {
        const project = documents.readManifest(dir, file, withoutXmlComments);
        if (!project) continue;
        // NuGet takes the version that is nearest to the program.
        if (declarations.length === 0) declarations.push(...declaredFor(project, documents));
        for (const reference of elementsIn(project.content, "ProjectReference")) {
            files.add(path.resolve(path.dirname(file), reference.field("Include")?.replaceAll("\\", "/") ?? file));
        }
    }
    const lock = documents.readManifest(dir, "packages.lock.json", parseJsonFile);
    const versions = keysAt(lock?.content, "dependencies").flatMap((framework) =>
        keysAt(lock?.content, "dependencies", framework)
            .filter((name) => GCP.test(name))
            .map((name) => textAt(lock?.content, "dependencies", framework, name, "resolved")),
    );
    return {
        manager: "nuget",
        declarations,
        locked: lock && lockedAt(lock.file, versions),
        install: { command: "dotnet restore", dir },
    };
}

function declaredFor(project: Parsed<string>, documents: Documents): Declaration[] {
    const shared = documents
        .upwardsFrom(path.dirname(project.file))
        .flatMap((dir) => SHARED_FILES.flatMap((name) => documents.readManifest(dir, name, withoutXmlComments) ?? []));
    const files = [project, ...shared];
    const entries = (tag: string) =>
        files.flatMap((source) =>
            elementsIn(source.content, tag)
                .filter(({ field }) => GCP.test(field("Include") ?? field("Update") ?? ""))
                .map(({ start, field }) => ({ source, start, version: field("VersionOverride") ?? field("Version") })),
        );
    const references = entries("PackageReference");
    const [first] = references;
    if (!first) return [];
    const {
        source,
        start,
        version = "",
    } = [...references, ...entries("PackageVersion")].find((each) => each.version) ?? first;
    const written = expand(version, /\$\((\w+)\)/g, (name) =>
        files.map(({ content }) => elementText(content, name)).find(Boolean),
    );
    const range = fromInterval(written);
    // NuGet installs the oldest release of an interval. Only `*` floats to the newest.
    return [unedited(source, start, written.includes("*") ? range : (floorOf(range) ?? range))];
}
