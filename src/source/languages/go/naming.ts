// A Go package has one set of names for its resources, types and functions, so the SDK renames those that would clash.
import { joinPath, leafOf } from "../../../model/paths";
import type { Naming, Releases } from "../language";

/** What the SDK adds to a resource's name, for the types that go with it. */
const RESOURCE_TYPES = /(Args|State|Input|Output|Array|Map)$/;

export const NAMING: Naming = {
    spell: (wireName) => wireName.charAt(0).toUpperCase() + wireName.slice(1),
    wireName(key, subject, parent, { facts, from, to }) {
        const isAsWritten = [from, to].some((version) => facts.pathsOf(subject, version).has(joinPath(parent, key)));
        return isAsWritten ? key : key.charAt(0).toLowerCase() + key.slice(1).replace(/_$/, "");
    },
    spellFunction(module, name, sdk) {
        const rest = name.replace(/^get/, "");
        const isTaken = hasResource(module, rest, sdk.from, sdk) && resourceName(module, rest, sdk.from, sdk) === rest;
        return (isTaken ? "Lookup" : "Get") + rest;
    },
    memberAt(module, name, sdk) {
        const { facts, from } = sdk;
        const [, verb, rest = ""] = /^(New|Get|)([A-Z].*)$/.exec(name) ?? [];
        const made = [rest, rest.replace(/Resource$/, "")]
            .map((each) => facts.subjectOf(module, each, from))
            .find((each) => each?.type === "resource" && resourceName(module, leafOf(each.name), from, sdk) === rest);
        if (!made) return undefined;
        // `GetX` is a function until a resource X takes the name.
        const isFunction =
            verb === "Get" && facts.pathsOf(made.name, from).size === 0 && facts.subjectOf(module, name, from);
        return isFunction ? undefined : { name: made.name, role: verb === "Get" ? "get" : "resource" };
    },
    callable: /^(?:New([A-Z]\w*)|(?:Get|Lookup)\w*)$/,
    typeSuffix: /(Args|Array|Map|Ptr)?(Input|Output)?$/,
    typeName(module, name, version, sdk) {
        const owners = [name, name.replace(RESOURCE_TYPES, ""), name.replace(/^Get/, "")];
        const isTaken =
            owners.some((each) => hasResource(module, each, version, sdk)) ||
            (/(In|Out)put$/.test(name) && !!sdk.facts.placeOfType(module, name.replace(/(In|Out)put$/, ""), version));
        return isTaken ? `${name}Type` : name;
    },
    renameOf(module, name, { facts, from, to }) {
        const called = /^(Get|Lookup)/.test(name) ? name.replace(/(Output)?(Args|Result(Output)?)?$/, "") : undefined;
        const subject = called && facts.subjectOf(module, called, from)?.name;
        const change = subject ? facts.goNameChange(subject, from, to) : undefined;
        return change?.before === called ? change : undefined;
    },
    needsExactTypes: true,
};

/** `CertificateMap` is also the name for a map of `Certificate`s, so that resource is `CertificateMapResource`. */
function resourceName(module: string, name: string, version: string, sdk: Releases): string {
    const isTaken = RESOURCE_TYPES.test(name) && hasResource(module, name.replace(RESOURCE_TYPES, ""), version, sdk);
    return isTaken ? `${name}Resource` : name;
}

function hasResource(module: string, name: string, version: string, { facts }: Releases): boolean {
    const found = facts.subjectOf(module, name, version);
    return found?.type === "resource" && leafOf(found.name) === name && facts.pathsOf(found.name, version).size > 0;
}
