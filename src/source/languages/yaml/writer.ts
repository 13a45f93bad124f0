import { Refusal } from "../../../model/repair";
import { HASH_COMMENT, optionsIn, plainKey, type Writer } from "../writer";
import { entryOf, written } from "./nodes";

/** Words that YAML 1.1 or 1.2 would not read as text. */
const KEYWORDS = /^(true|false|yes|no|on|off|null|y|n)$/i;
const RETAIN = "retainOnDelete: true";

export const YAML_WRITER: Writer = {
    comment: HASH_COMMENT,
    // An anchor, which other entries may use.
    effects: /(^|[\s[{,])&\S/,
    isLineSensitive: true,
    key: plainKey,
    scalar: (value) =>
        typeof value === "string" && /^[A-Za-z][\w-]*$/.test(value) && !KEYWORDS.test(value)
            ? value
            : JSON.stringify(value).replaceAll("$", "$$$$"),
    object: () => ["{ ", " }"],
    list: () => ["[", "]"],
    optionsOf({ declaration }) {
        const options = entryOf(declaration, "options");
        return options ? optionsIn(written(options.value)) : [];
    },
    retain({ declaration }) {
        const options = entryOf(declaration, "options")?.value;
        const holder = options ?? declaration;
        if (holder?.kind !== "object" || (options && !(declaration && optionsIn(declaration))))
            return new Refusal("its options come from an anchor, or are not a map");
        const nested = holder.style === "block" ? `options:\n  ${RETAIN}` : `options: { ${RETAIN} }`;
        return { add: { holder, entry: options ? RETAIN : nested } };
    },
};
