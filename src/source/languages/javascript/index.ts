// TypeScript and JavaScript. They differ only in the grammar that parses them.

import { builtinModules } from "node:module";
import { itemsOf, objectValue } from "../../syntax/collections";
import { builtInName, textFrom } from "../../syntax/libraries";
import { argumentOf } from "../../syntax/results";
import type { Call, ObjectExpr } from "../../syntax/syntax";
import { readTree } from "../../syntax/tree";
import { ABSENT, SET_BUT_UNKNOWN, type Value } from "../../syntax/values";
import type { Evaluate, Language, Role, SdkArguments } from "../language";
import { IMPORTS } from "./imports";
import { node } from "./packages";
import { READERS } from "./readers";
import { JAVASCRIPT_WRITER } from "./writer";

const grammarOf = (file: string): string =>
    /\.[cm]?ts$/.test(file) ? "typescript" : file.endsWith(".tsx") ? "tsx" : "javascript";

export const JAVASCRIPT: Language = {
    runtime: "nodejs",
    ecosystem: node,
    writer: JAVASCRIPT_WRITER,
    grammarOf,
    read: (build) => readTree(build, grammarOf(build.file.path), READERS),
    imports: IMPORTS,
    builtIns: {
        readOnly:
            /^(console\.|JSON\.|Object\.(keys|values|entries|freeze)$|Array\.|Promise\.|(String|structuredClone)$)/,
        registersNoTransform: new RegExp(`^(node:|(${[...builtinModules, "dotenv"].join("|")})($|[./]))|\\.[A-Z]\\w*$`),
        appending: /^(push|unshift)$/,
        altering: /^(push|unshift|pop|shift|splice|sort|reverse|fill|copyWithin)$/,
        applying: /^(apply|then)$/,
        visiting: /^(map|flatMap|forEach|filter|find|some|every)$/,
        resultOf,
    },
    naming: { callable: /^(?:([A-Z]\w*)|get\w*)$/, typeSuffix: /(Args)?$/ },
    argumentsOf,
};

function resultOf(call: Call, callee: Value, evaluate: Evaluate): Value | undefined {
    const name = builtInName(callee);
    if (/^(Object\.freeze|Promise\.(resolve|all)|structuredClone)$/.test(name)) {
        return { ...argumentOf(call, 0, evaluate), wrapped: true };
    }
    if (/^Object\.(values|entries)$/.test(name))
        return itemsOf(argumentOf(call, 0, evaluate), call, name.endsWith("entries"));
    if (name === "String") return textFrom(argumentOf(call, 0, evaluate));
    return /^(Number|Boolean|parseInt|JSON\.stringify)$/.test(name) ? SET_BUT_UNKNOWN : undefined;
}

function argumentsOf(call: Call, role: Role, evaluate: Evaluate): SdkArguments {
    const at = (position: number): Value => argumentOf(call, position, evaluate);
    if (role === "function") return { name: ABSENT, inputs: at(0) };
    if (role === "get") return { name: at(0), inputs: at(2) };
    const { args, file, start, end } = call;
    if (args.length !== 1 || args[0]?.kind === "spread") return { name: at(0), inputs: at(1) };
    const missing: ObjectExpr = { kind: "object", file, start, end, style: "missing", entries: [], parts: [] };
    return { name: at(0), inputs: objectValue(missing, evaluate) };
}
