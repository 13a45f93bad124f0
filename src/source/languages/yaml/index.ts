// Pulumi YAML. A resource is read as a call to its type, and is a variable like those under `variables`.
import { type Document, parseDocument } from "yaml";
import type { Builder } from "../../syntax/builder";
import { contains } from "../../syntax/positions";
import type { Entry, Expr } from "../../syntax/syntax";
import { doesNotParse } from "../../syntax/tree";
import { entriesOf, entryOf, NodeReader } from "./nodes";

export interface ParsedYaml {
    text: string;
    document: Document.Parsed;
}

/** `parsed` saves the work if it is of the same text. */
export function readYaml(build: Builder, parsed: ParsedYaml | undefined): void {
    const { text } = build.file;
    const document = parsed?.text === text ? parsed.document : parseDocument(text, { prettyErrors: false });
    const [error] = document.errors;
    if (error) throw doesNotParse(text, error.pos[0]);
    const reader = new NodeReader(build);
    const root = reader.read(document.contents, { start: 0, end: 0 });
    for (const { key, value } of entriesOf(entryOf(root, "variables")?.value)) build.declare(key ?? "", value);
    for (const resource of entriesOf(entryOf(root, "resources")?.value)) {
        build.declare(resource.key ?? "", readResource(resource, build, reader));
    }
    const declared = entryOf(entryOf(root, "packages")?.value, "gcp")?.value;
    const version = declared?.kind === "literal" ? declared : entryOf(declared, "version")?.value;
    if (version) build.file.versions.push(version);
}

function readResource(resource: Entry, build: Builder, reader: NodeReader): Expr {
    const { value } = resource;
    const token = entryOf(value, "type")?.value;
    if (token?.kind !== "literal") return build.opaque(resource, true);
    reader.noteVersion(String(token.value), value);
    const type = build.import(token, String(token.value));
    const name = entryOf(value, "name")?.value ?? build.literal(resource, resource.key ?? "");
    const get = entryOf(value, "get");
    const missing = build.literal(resource, null);
    if (get) {
        const state = entryOf(get.value, "state")?.value ?? missing;
        return build.call(resource, build.member(type, get, "get"), [name, missing, state]);
    }
    const properties = entryOf(value, "properties")?.value ?? missing;
    // Properties that come through an anchor on the resource belong to every resource that names it.
    const scope = { bindings: new Map() };
    const holder = Object.assign(build.declare("", properties, undefined, scope), {
        exported: !contains(resource, properties) || (value.kind === "name" && (value.binding?.references ?? 0) > 0),
    });
    return Object.assign(build.call(resource, type, [name, build.refer(properties, holder)]), { declaration: value });
}
