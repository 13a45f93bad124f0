import { itemsOf, objectValue } from "../../syntax/collections";
import { either } from "../../syntax/either";
import { builtInName, isSdk, textFrom } from "../../syntax/libraries";
import { argumentOf } from "../../syntax/results";
import type { Call } from "../../syntax/syntax";
import { readTree } from "../../syntax/tree";
import { ABSENT, MAYBE_UNSET, partOf, SET_BUT_UNKNOWN, type Value } from "../../syntax/values";
import type { Evaluate, Language, Role, SdkArguments } from "../language";
import { IMPORTS } from "./imports";
import { python } from "./packages";
import { READERS } from "./readers";
import { PYTHON_WRITER } from "./writer";

export const PYTHON: Language = {
    runtime: "python",
    ecosystem: python,
    writer: PYTHON_WRITER,
    grammarOf: () => "python",
    read: (build) => readTree(build, "python", READERS),
    imports: IMPORTS,
    builtIns: {
        readOnly: /^((logging|json|copy)\b|(str|int|print|len|dict|list|tuple|sorted|enumerate|zip|isinstance)$)/,
        registersNoTransform:
            /^(os|sys|re|json|base64|typing|logging|warnings|time|datetime|random|shutil|subprocess|pathlib|ipaddress|dotenv|yaml)\b|\.[A-Z]\w*$/,
        appending: /^append$/,
        altering: /^(append|pop|sort|reverse|update|setdefault|popitem|clear|extend|insert|remove)$/,
        applying: /^apply$/,
        resultOf,
    },
    naming: {
        spell: (wireName, { facts, to }) => facts.pythonName(wireName, to),
        wireName: (key, subject, parent, { facts }) => facts.wireName(subject, parent, key),
        callable: /^(?:([A-Z]\w*(?<!Args|ArgsDict|Result))|get\w*)$/,
        typeSuffix: /(Args(Dict)?|Result)?$/,
        renameOf(module, name, { facts, from, to }) {
            const owner = name.endsWith("Args") ? name.slice(0, -"Args".length) : undefined;
            const subject = owner && facts.subjectOf(module, owner, from)?.name;
            const change = subject ? facts.argumentsClassChange(subject, from, to) : undefined;
            return change?.before === owner ? change : undefined;
        },
    },
    argumentsOf,
};

function resultOf(call: Call, callee: Value, evaluate: Evaluate): Value | undefined {
    const { keywords, args } = call;
    const name = builtInName(callee);
    const at = (position: number): Value => argumentOf(call, position, evaluate);
    if (keywords && isSdk(callee) && /Args(Dict)?$/.test(callee.path.at(-1) ?? "")) {
        return objectValue(keywords, evaluate, args.length > 0 ? MAYBE_UNSET : undefined);
    }
    if (keywords && name === "dict") return objectValue(keywords, evaluate, at(0));
    if (name === "list" || name === "tuple") return { ...at(0), wrapped: true };
    if (name === "str") return textFrom(at(0));
    if (/^(int|float|bool|len)$/.test(name)) return SET_BUT_UNKNOWN;
    if (call.callee.kind !== "member") return undefined;
    const { name: method, object } = call.callee;
    if (method === "values" || method === "items") return itemsOf(evaluate(object), call, method === "items");
    return method === "get" ? itemOrDefault(evaluate(object), at(0), at(1)) : undefined;
}

/** `dictionary.get(key, otherwise)`. Config's `get` has the same form. */
function itemOrDefault(dictionary: Value, key: Value, otherwise: Value): Value | undefined {
    if (dictionary.kind === "unknown") return either([MAYBE_UNSET, otherwise], true);
    if (dictionary.kind !== "object" || key.kind !== "scalar") return undefined;
    const value = dictionary.fields.get(String(key.value))?.value;
    if (!value) return dictionary.open || dictionary.unsure ? either([MAYBE_UNSET, otherwise], true) : otherwise;
    return partOf(dictionary, value.optional ? either([value, otherwise], true) : value);
}

/** Where the inputs are, as one object. The options follow them. */
const POSITIONS: Record<Role, number> = { function: 0, resource: 1, get: 2 };

/** A call takes keywords, or for a resource one `…Args` object. */
function argumentsOf(call: Call, role: Role, evaluate: Evaluate): SdkArguments {
    const { keywords, args } = call;
    const at = (position: number): Value => argumentOf(call, position, evaluate);
    if (!keywords) return { name: MAYBE_UNSET, inputs: MAYBE_UNSET };
    const named = objectValue(keywords, evaluate);
    const take = (key: string): Value | undefined => {
        const value = named.fields.get(key)?.value;
        named.fields.delete(key);
        return value;
    };
    const name = role === "function" ? ABSENT : (take("resource_name") ?? at(0));
    take("opts");
    if (role === "get") take("id");
    const isOpen =
        args.some(({ kind }) => kind === "spread") || args.length > (role === "function" ? 0 : POSITIONS[role] + 1);
    if (role === "resource" && !isOpen) {
        const [keyword, second] = [named.fields.get("args")?.value, at(1)];
        if (keyword && named.fields.size === 1 && keyword.kind !== "list") return { name, inputs: keyword };
        if (second.kind !== "absent" && named.fields.size === 0) return { name, inputs: second };
        if (second.kind !== "absent") return { name, inputs: named };
    }
    return { name, inputs: isOpen ? { ...named, open: true } : named };
}
