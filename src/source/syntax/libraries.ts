// What the evaluator knows of the gcp SDK's names, of Pulumi's helpers and of each language's built-ins.
import { remembered } from "../../model/collections";
import type { Language } from "./syntax";
import { ANYTHING, type LibraryValue, SOME_VALUE, type Value } from "./values";

const PACKAGES: Record<Language, { gcp: RegExp; pulumi: RegExp }> = {
    typescript: { gcp: /^@pulumi\/gcp(?:\/(.*?))?(?:\.js)?$/, pulumi: /^@pulumi\/pulumi(?:\/(.*))?$/ },
    python: { gcp: /^pulumi_gcp(?:\.(.*))?$/, pulumi: /^pulumi(?:\.(.*))?$/ },
    go: {
        gcp: /^github\.com\/pulumi\/pulumi-gcp\/sdk(?:\/v\d+)?\/go\/gcp(?:\/(.*))?$/,
        pulumi: /^github\.com\/pulumi\/pulumi\/sdk(?:\/v\d+)?\/go\/pulumix?(?:\/(.*))?$/,
    },
    yaml: { gcp: /^(?:gcp:(.*)|pulumi:providers:gcp)$/, pulumi: /^pulumi:(.*)$/ },
};

const imported = new Map<string, LibraryValue | undefined>();
export const BUILT_INS: LibraryValue = { kind: "library", of: "language", path: [], members: new Map() };

/** Undefined for a module of the program's own, or of any other package. */
export function libraryAt(language: Language, module: string): LibraryValue | undefined {
    return remembered(imported, `${language} ${module}`, () => {
        for (const of of ["gcp", "pulumi"] as const) {
            const match = PACKAGES[language][of].exec(module);
            const rest = match?.[1] ?? (language === "yaml" ? "Provider" : "");
            const path = rest.split(/[/.:]/).filter((part) => part && part !== "index");
            if (match) return { kind: "library", of, path, members: new Map() };
        }
        return undefined;
    });
}

export function libraryMember({ of, path, members }: LibraryValue, name: string): LibraryValue {
    return remembered(members, name, () => ({ kind: "library", of, path: [...path, name], members: new Map() }));
}

/** Pulumi's helpers whose result is their first argument, as an input sees it. */
const PULUMI_WRAPPERS =
    /^(output|secret|unsecret|all|from_input|Any|Val|ToSecret|Unsecret|ToOutput|(To)?(String|Int|Float64|Bool)(Ptr|Ref|PtrFromPtr|Array|Map)?|ToArray|ToMap)$/;
const LANGUAGE_WRAPPERS = new Set([
    "Object.freeze",
    "Promise.resolve",
    "Promise.all",
    "structuredClone",
    "list",
    "tuple",
]);
const TO_TEXT = new Set(["String", "str"]);
/** Built-ins that never change their arguments. */
const READ_ONLY =
    /^(console\.|JSON\.|Object\.(keys|values|entries|freeze)$|Array\.|(String|str|print|len|dict|list|tuple|sorted|enumerate|zip|append)$)/;

export function leavesArgumentsAlone(callee: Value): boolean {
    if (callee.kind === "output") return true;
    if (callee.kind === "module") return /^(fmt|log|logging|json|strings)\b/.test(callee.name);
    return callee.kind === "library" && (callee.of !== "language" || READ_ONLY.test(callee.path.join(".")));
}

export function isPulumiWrapper(callee: Value): boolean {
    return callee.kind === "library" && callee.of === "pulumi" && PULUMI_WRAPPERS.test(callee.path.at(-1) ?? "");
}

/** The result of a function of Pulumi's or of the language's, given its first argument. Undefined for others. */
export function libraryResult(callee: LibraryValue, argument: Value, language: Language): Value | undefined {
    const name = callee.of === "pulumi" ? "" : callee.path.join(".");
    if (isPulumiWrapper(callee) || (callee.of === "language" && LANGUAGE_WRAPPERS.has(name))) {
        // Go has no undefined: `pulumi.String(x)` is set whatever x holds.
        if (language !== "go" || callee.path.at(-1)?.endsWith("FromPtr")) return { ...argument, wrapped: true };
        return argument.kind === "absent" ? SOME_VALUE : { ...argument, optional: false, wrapped: true };
    }
    if (callee.of === "pulumi") return /^(get|Get|Try)/.test(callee.path.at(-1) ?? "") ? ANYTHING : SOME_VALUE;
    if (
        TO_TEXT.has(name) &&
        argument.kind === "scalar" &&
        typeof argument.value !== "boolean" &&
        !argument.unsure &&
        !argument.wrapped
    ) {
        return { kind: "scalar", value: String(argument.value) };
    }
    return /^(String|Number|Boolean|parseInt|JSON\.stringify|str|int|float|bool|len)$/.test(name)
        ? SOME_VALUE
        : undefined;
}

/** Methods whose callback is given the output's value. */
export const APPLIES = /^(apply|then|ApplyT)$/;
/** Go's methods that give the same value as another type of output. */
export const UNWRAPS = /^(Elem|To\w+Output)$/;
/** Methods whose callback is given each item. */
export const VISITS = /^(map|flatMap|forEach|filter|find|some|every)$/;
