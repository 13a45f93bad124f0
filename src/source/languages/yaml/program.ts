// Reads Pulumi YAML. A resource is read as a call to its type, and is a variable like those under `variables`.
import { parseDocument } from "yaml";
import { type Builder, newScope } from "../../syntax/builder";
import { contains, spansWithin } from "../../syntax/positions";
import type { Entry, Expr } from "../../syntax/syntax";
import { doesNotParse } from "../../syntax/unparsed";
import type { ParsedYaml } from "../language";
import { entriesOf, entryOf, NodeReader, written } from "./nodes";

/** `parsed` saves the work if it is of the same text. */
export function readYaml(build: Builder, parsed: ParsedYaml | undefined): void {
    const { text } = build.file;
    const document = parsed?.text === text ? parsed.document : parseDocument(text, { prettyErrors: false });
    const [error] = document.errors;
    if (error) throw doesNotParse(text, error.pos[0]);
    const reader = new NodeReader(build);
    const root = reader.read(document.contents, { start: 0, end: 0 });
    for (const { value } of entriesOf(entryOf(root, "components")?.value)) {
        // A component has names of its own.
        const scope = newScope();
        for (const name of spansWithin(build.file.names, value)) name.scope = scope;
        build.within(scope, () => declareAll(value, build, reader));
    }
    declareAll(root, build, reader);
    reader.noteUnreadTokens();
}

function declareAll(body: Expr, build: Builder, reader: NodeReader): void {
    for (const { key, value } of entriesOf(entryOf(body, "variables")?.value)) build.declare(key ?? "", value);
    for (const resource of entriesOf(entryOf(body, "resources")?.value)) {
        build.declare(resource.key ?? "", readResource(resource, build, reader));
    }
}

function readResource(resource: Entry, build: Builder, reader: NodeReader): Expr {
    const { value } = resource;
    const token = written(entryOf(value, "type")?.value ?? value);
    if (token.kind !== "literal") return build.opaque(resource, true);
    const type = reader.import(token, String(token.value));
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
