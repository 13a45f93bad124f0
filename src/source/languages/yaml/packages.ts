// Pulumi YAML has no package manager. It names its version under `packages`, and in the options of each resource.
import path from "node:path";
import { type Document, isMap, visit } from "yaml";
import { normalizeVersion } from "../../../model/versions";
import { after, type Declaration, declaredAt, type Ecosystem, type Installation } from "../../packages/ecosystem";
import { lockedAt } from "../../packages/lock-files";
import type { Documents, Parsed } from "../../projects/documents";
import { parseYaml, type Written, yamlNodeAt, yamlStringAt } from "../../projects/formats";
import type { Project } from "../../projects/project";

const COMPONENT_FILE = /^PulumiPlugin\.ya?ml$/;
const GCP_TOKEN = /^(?:gcp:|pulumi:providers:gcp$)/;
/** `gcp`, `gcp@8.41.1`, or the same with a registry's prefix. */
const GCP_SOURCE = /^(?:(?:[\w.-]+\/)?pulumi\/)?gcp(?:@|$)/;

export const yaml: Ecosystem = {
    manifestName: COMPONENT_FILE,
    sourceName: COMPONENT_FILE,
    sdkName: /\bgcp:\w|pulumi:providers:gcp\b/,
    installationAt: (_dir, documents, project) => installationOf(project, documents),
};

function installationOf({ file, dir, sources }: Project, documents: Documents): Installation {
    const packages: Declaration[] = [];
    const options: Declaration[] = [];
    for (const each of new Set([file, ...sources])) {
        const source = documents.read(each, parseYaml);
        const document = source?.content;
        if (!source || !document || !source.text.includes("gcp")) continue;
        packages.push(...pinsAt(source, packageVersions(document)));
        if (/version/i.test(source.text)) options.push(...pinsAt(source, optionVersions(document)));
    }
    // The runtime takes its version from the file that `pulumi install` writes, and not from `packages`.
    const sdks = path.join(dir, "sdks", "gcp");
    const installed = [...(documents.has(dir, "sdks") ? documents.namesIn(sdks) : [])].flatMap(
        (name) => /^gcp-(.+)\.ya?ml$/.exec(name)?.[1] ?? [],
    );
    const locked = lockedAt(path.join(sdks, `gcp-${installed[0]}.yaml`), installed);
    return {
        manager: "pulumi",
        declarations: [...packages, ...options],
        locked,
        install: { command: "pulumi install", dir },
    };
}

function pinsAt(source: Parsed<unknown>, versions: (Written | undefined)[]): Declaration[] {
    // Resources that share an anchor give the same place.
    const distinct = new Map(
        versions.flatMap((each) => (each && normalizeVersion(each.text) ? [[each.start, each]] : [])),
    );
    return [...distinct.values()].map((written) => declaredAt(source, written, "npm"));
}

/** An entry is a source, or a map with `source` and `version`. Under the name `gcp` it can be the version alone. */
function packageVersions(document: Document): (Written | undefined)[] {
    const packages = yamlNodeAt(document, document.contents, "packages");
    return (isMap(packages) ? packages.items : []).flatMap(({ key, value }) => {
        const source = yamlStringAt(document, value) ?? yamlStringAt(document, value, "source");
        const prefix = GCP_SOURCE.exec(source?.text ?? "")?.[0];
        if (!prefix && String(key) !== "gcp") return [];
        return [source && after(source, prefix?.length ?? 0), yamlStringAt(document, value, "version")];
    });
}

function optionVersions(document: Document): (Written | undefined)[] {
    const versions: (Written | undefined)[] = [];
    visit(document, {
        Map(_key, map) {
            const token = yamlStringAt(document, map, "type") ?? yamlStringAt(document, map, "function");
            if (token && GCP_TOKEN.test(token.text)) versions.push(yamlStringAt(document, map, "options", "version"));
        },
    });
    return versions;
}
