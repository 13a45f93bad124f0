// The shapes stored in data/functions and data/python, which only the checks of source code need.
import { leafOf } from "./paths";

/** Stands for the package's top level. Tokens say `index`, which as a file would be the table's own index. */
export const ROOT_MODULE = "gcp";
/** The entry of data/python whose keys are `python` and `pulumi`. */
export const REQUIREMENTS = "Requirements";
/** The entry of data/python whose keys are the wire names of properties and functions. */
export const SPELLINGS = "Spellings";

/** data/python: only what cannot be worked out from a wire name. (data/functions has the shape of data/sdk.) */
export interface PythonState {
    /** What a nested class adds to its parent's name, where that is not `usualTypeSuffix`. */
    suffix?: string;
    /** The whole name of a nested class that does not start with its parent's. */
    type?: string;
    /** In `SPELLINGS`: the name in Python, where that is not `snakeCase`. */
    name?: string;
    /** In `REQUIREMENTS`: the least version that the SDK installs with. */
    least?: string;
}

/** `gcp:tpu/getTensorflowVersions:getTensorflowVersions` is `tpu.getTensorflowVersions`. */
export function functionNameOf(token: string): string | undefined {
    const match = /^gcp:([a-z]\w*)(?:\/\w+)?:([A-Za-z])(\w*)$/.exec(token);
    if (!match) return undefined;
    // One token ends in upper case (`RouterStatus`), though its function does not.
    return `${match[1] === "index" ? ROOT_MODULE : match[1]}.${match[2]?.toLowerCase()}${match[3]}`;
}

export function isFunctionName(subject: string): boolean {
    return /^[a-z]/.test(leafOf(subject));
}

export function snakeCase(wireName: string): string {
    return wireName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** What the names of a resource's or function's nested classes start with. */
export function typePrefixOf(subject: string): string {
    return capitalized(leafOf(subject));
}

/** A class is named for its property, and for one item if that is a list. */
export function usualTypeSuffix(path: string, type: string): string {
    const name = capitalized(leafOf(path));
    return type.startsWith("list<") ? name.replace(/ies$/, "y").replace(/(?<=ss|x|ch|us)es$|(?<!s)s$/, "") : name;
}

function capitalized(name: string): string {
    return name.charAt(0).toUpperCase() + name.slice(1);
}
