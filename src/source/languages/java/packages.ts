// Maven and Gradle. A build script is not run, so only a version that is written out, or held in a property, is found.
import path from "node:path";
import { elementsIn, elementText, expand, unedited, withoutXmlComments } from "../../packages/build-files";
import type { Declaration, Ecosystem, Installation } from "../../packages/ecosystem";
import { lockedAt } from "../../packages/lock-files";
import { fromInterval } from "../../packages/ranges";
import type { Documents } from "../../projects/documents";
import type { TextFile } from "../../projects/files";
import { entryPathsAt, locateToml, textAt } from "../../projects/formats";

const SCRIPTS = ["build.gradle", "build.gradle.kts"];
/** `"com.pulumi:gcp:8.41.1"`, or the three parts one by one, with or without their names. */
const COORDINATES =
    /com\.pulumi(?::gcp\b(?!-)(?::([^"'@]+))?|["']\s*,\s*(?:name\s*[:=]\s*)?["']gcp["'](?:\s*,\s*(?:version\s*[:=]\s*)?(?:["']([^"']+)|([\w.]+)))?)/g;

export const java: Ecosystem = {
    manifestName: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
    sourceName: /\.(?:java|kt|groovy|scala)$/,
    sdkName: /com\.pulumi\.gcp\b/,
    installationAt,
};

function installationAt(dir: string, documents: Documents): Installation {
    const above = documents.upwardsFrom(dir);
    const maven = inMaven(above, documents);
    if (maven.length > 0)
        return { manager: "maven", declarations: maven, locked: undefined, install: { command: "mvn compile", dir } };
    // `gradle init` puts the program in a subproject, such as app/.
    const subprojects = [...documents.namesIn(dir)].map((name) => path.join(dir, name));
    const owners = [dir, ...subprojects, ...above.slice(1)].filter((each) =>
        SCRIPTS.some((name) => documents.has(each, name)),
    );
    const owner = owners.find((each) => inGradle(each, documents).length > 0) ?? dir;
    const lock = documents.readManifest(owner, "gradle.lockfile", withoutComments);
    return {
        manager: "gradle",
        declarations: inGradle(owner, documents),
        locked: lock && lockedAt(lock.file, [/^com\.pulumi:gcp:([^=]+)/m.exec(lock.content)?.[1]]),
        install: { command: "gradle build", dir },
    };
}

/** A module's parents, which can hold its version and its properties, are taken to be the POMs above it. */
function inMaven(above: string[], documents: Documents): Declaration[] {
    const poms = above.flatMap((dir) => documents.readManifest(dir, "pom.xml", withoutXmlComments) ?? []);
    const entries = poms.flatMap((source) => {
        const managed = /<dependencyManagement>[\s\S]*<\/dependencyManagement>/.exec(source.content);
        return elementsIn(source.content, "dependency")
            .filter(({ field }) => field("groupId") === "com.pulumi" && field("artifactId") === "gcp")
            .map(({ start, field }) => ({
                source,
                start,
                version: field("version"),
                isManaged: !!managed && start > managed.index && start < managed.index + managed[0].length,
            }));
    });
    const used = entries.find(({ isManaged }) => !isManaged);
    if (!used) return [];
    const { source, start, version = "" } = [used, ...entries].find((each) => each.version) ?? used;
    const written = expand(version, /\$\{([\w.-]+)\}/g, (name) =>
        poms.map(({ content }) => elementText(content, name)).find(Boolean),
    );
    return [unedited(source, start, fromInterval(written))];
}

function inGradle(dir: string, documents: Documents): Declaration[] {
    const above = documents.upwardsFrom(dir);
    const read = (each: string, names: string[]) =>
        names.flatMap((name) => documents.readManifest(each, name, withoutComments) ?? []);
    const lookUp = (name: string): string | undefined => {
        const assignment = new RegExp(
            `\\b${name.split(".").at(-1)}["'\\]]*\\s*(?::\\s*String\\s*)?=\\s*["']?([^"'\\s]+)`,
        );
        const files = above.flatMap((each) => read(each, [...SCRIPTS, "gradle.properties"]));
        return files.map(({ content }) => assignment.exec(content)?.[1]).find(Boolean);
    };
    return read(dir, SCRIPTS).flatMap((source) => {
        const own = [...source.content.matchAll(COORDINATES)].map(({ 1: joined, 2: quoted, 3: variable, index }) => {
            const written = expand(joined ?? quoted ?? lookUp(variable ?? "$^") ?? "", /\$\{?([\w.]+)\}?/g, lookUp);
            return unedited(source, index, fromInterval(written));
        });
        return [...own, ...inVersionCatalog(source.content, above, documents)];
    });
}

/** A script names the catalog's entry `pulumi-gcp` as `libs.pulumi.gcp`, or takes it in a bundle. */
function inVersionCatalog(script: string, above: string[], documents: Documents): Declaration[] {
    const [catalog] = above.flatMap(
        (dir) => documents.readManifest(dir, "gradle/libs.versions.toml", locateToml) ?? [],
    );
    if (!catalog) return [];
    const { values, stringAt } = catalog.content;
    return entryPathsAt(values, "libraries").flatMap((keys) => {
        const field = (...below: string[]): string | undefined => textAt(values, ...keys, ...below);
        const [group, name, joined] = (field() ?? field("module") ?? `${field("group")}:${field("name")}`).split(":");
        const isUsed = ["bundles.", keys.at(-1)?.replace(/[-_]/g, ".")].some((accessor) =>
            script.includes(`libs.${accessor}`),
        );
        if (group !== "com.pulumi" || name !== "gcp" || !isUsed) return [];
        const reference = field("version", "ref");
        const at = reference ? ["versions", reference] : [...keys, "version"];
        const written =
            stringAt(...at) ?? stringAt(...at, "strictly") ?? stringAt(...at, "require") ?? stringAt(...keys);
        return [unedited(catalog, written?.start ?? 0, fromInterval(joined ?? written?.text ?? ""))];
    });
}

function withoutComments({ text }: TextFile): string {
    return text.replace(/(?<=^|\s)(?:\/\/.*|#.*|\/\*[\s\S]*?(?:\*\/|$))/g, (comment) => " ".repeat(comment.length));
}
