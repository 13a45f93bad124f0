// Code that uses the SDK and has no Pulumi.yaml: libraries, components, and programs for the Automation API.
import path from "node:path";
import { groupBy, remembered } from "../../model/collections";
import { ECOSYSTEMS } from "../languages";
import type { Dependencies } from "./dependencies";
import { isInside, relativePath, textOrNothing } from "./files";
import type { Project } from "./project";
import { foldersFrom, type Sources } from "./sources";

const SDK_PACKAGE = /pulumi[-_./:]gcp(?![\w-])|com\.pulumi<\/groupId>\s*<artifactId>gcp</i;

/** One for each manifest whose code uses the SDK, with all of the files that have that manifest as their nearest. */
export function librariesAmong(
    { sources, generated }: Sources,
    { root, runtime, projects }: { root: string; runtime: string; projects: Project[] },
    dependencies: Dependencies,
): Project[] {
    const ecosystem = ECOSYSTEMS.get(runtime);
    if (!ecosystem || sources.length === 0) return [];
    const manifestsIn = (dir: string): string[] =>
        [...dependencies.documents.namesIn(dir)]
            .filter((name) => ecosystem.manifestName.test(name))
            .map((name) => path.join(dir, name));
    const packages = new Map<string, string>();
    const packageOf = (dir: string): string =>
        remembered(packages, dir, () =>
            dir === root || !isInside(dir, root) || manifestsIn(dir).length > 0 ? dir : packageOf(path.dirname(dir)),
        );
    const byPackage = (files: string[]) => groupBy(files, (file) => packageOf(path.dirname(file)));
    const generatedIn = byPackage(generated);
    const aboveProjects = new Set(
        projects.filter((each) => each.runtime === runtime).flatMap(({ dir }) => foldersFrom(dir)),
    );

    return [...byPackage(sources)].flatMap(([dir, files]) => {
        const manifests = manifestsIn(dir);
        const library: Project = {
            name: relativePath(root, dir) || path.basename(dir) || dir,
            isLibrary: true,
            file: manifests[0] ?? files[0],
            dir,
            root,
            runtime,
            main: dir,
            sources: files,
            manager: undefined,
            stackConfigDir: dir,
        };
        const aliases = dependencies.aliasesOf(library);
        const namesSdk = (file: string): boolean => {
            const text = textOrNothing(file);
            return ecosystem.sdkName.test(text) || aliases.some((alias) => text.includes(alias));
        };
        // A manifest above projects names the SDK for their sake, and a generated package is a dependency.
        const hasOwnManifest = !aboveProjects.has(dir) && (generatedIn.get(dir)?.length ?? 0) < files.length;
        return files.some(namesSdk) ||
            (hasOwnManifest && manifests.some((file) => SDK_PACKAGE.test(textOrNothing(file))))
            ? [library]
            : [];
    });
}
