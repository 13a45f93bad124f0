// Makes a saved resource readable to the plugin without decrypting it. A secret is rebuilt from what can be read, or made up.
import type { DeclaredResource, Question } from "../model/rehearsal";
import { type Fields, isFields, parseJson } from "../model/values";
import { isBefore } from "../model/versions";
import { offlineConfig } from "./isolation";
import { placeOfKeys } from "./places";
import type { Saved } from "./plugin";
import { HiddenValue, inPlainText, type Keys, plainValueAt, withoutDefaults } from "./wire";

export interface Readable {
    saved: Saved;
    /** The program as it was deployed, for Check. A made-up value is unknown here, so that it is not validated. */
    program: Fields;
    /** Where the plugin does not get the value that state holds. */
    guessed: string[];
}

export const MADE_UP_TEXT = "stand-in";
const UNKNOWN_TEXT = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
/** The bridge's record of how the outputs map to Terraform's state. It must fit them exactly. */
const RAW_STATE_DELTA = "__pulumi_raw_state_delta";
const MERGED_LABELS = ["effectiveLabels", "pulumiLabels"];
const FIRST_TO_ADD_ITS_LABEL = "8.0.0";

/** Throws a HiddenValue if a whole block of the inputs is encrypted, since any change can hide in it. */
export function readableState(question: Question, declared?: DeclaredResource): Readable {
    const { urn, id = "", inputs: savedInputs, outputs: savedOutputs, ignoreChanges } = question.resource;
    const guessed = new Set<string>();
    const knownInput = (keys: Keys): unknown =>
        plainValueAt(declared?.inputs, keys) ?? plainValueAt(savedOutputs, keys);
    const inputs = inPlainText(savedInputs, (keys) => {
        guessed.add(placeOfKeys(keys));
        const type = typeOf(question, keys);
        const value = knownInput(keys) ?? madeUp(type);
        if (value === undefined || (type.includes("object") && knownInput(keys) === undefined)) throw new HiddenValue();
        return value;
    });
    const program = withoutDefaults(inPlainText(savedInputs, (keys) => knownInput(keys) ?? UNKNOWN_TEXT));

    let fitsDelta = true;
    const outputs = inPlainText(savedOutputs, (keys) => {
        if (MERGED_LABELS.includes(String(keys.at(-1)))) return mergedLabels(question, inputs, keys.slice(0, -1));
        const isInDelta = keys[0] === RAW_STATE_DELTA;
        const value = isInDelta ? undefined : (plainValueAt(inputs, keys) ?? blank(typeOf(question, keys)));
        if (!isInDelta) guessed.add(placeOfKeys(keys));
        if (value === undefined || typeof value === "object" || !question.typeAt(pathOf(keys))) fitsDelta = false;
        return value;
    });
    // Without it the bridge reads the outputs by the schema, as it does all older state.
    if (!fitsDelta) delete outputs[RAW_STATE_DELTA];
    return { saved: { urn, id, inputs, outputs, ignoreChanges }, program, guessed: [...guessed] };
}

function pathOf(keys: Keys): string {
    return keys.filter((key) => typeof key === "string").join(".");
}

/** A value inside a map has no type of its own in the SDK, and is text. */
function typeOf({ typeAt }: Question, keys: Keys): string {
    const type = typeAt(pathOf(keys)) ?? "string";
    return typeof keys.at(-1) === "number" ? type.replace(/^list<(.*)>$/, "$1") : type;
}

function madeUp(type: string): unknown {
    const values: Fields = { string: MADE_UP_TEXT, "list<string>": [MADE_UP_TEXT], int: 1, number: 1 };
    return values[type] ?? blank(type);
}

/** For an output with no input. The provider saves an unset input as empty, and would take any other value for a change. */
function blank(type: string): unknown {
    const values: Fields = { string: "", list: [], map: {}, int: 0, number: 0, bool: false };
    return values[type.replace(/<.*/, "")];
}

/** The provider saves these outputs as its default labels, its own label and the resource's, and marks them secret. */
function mergedLabels({ resource, from }: Question, inputs: Fields, block: Keys): Fields {
    const setting = (key: string): unknown => {
        const value = plainValueAt(resource.providerConfig, [key]);
        return typeof value === "string" ? parseJson(value, value) : value;
    };
    const own = ["labels", "resourceLabels"].map((key) => plainValueAt(inputs, [...block, key])).find(isFields);
    const defaults = setting("defaultLabels");
    const addsItsOwn = setting("addPulumiAttributionLabel") ?? !isBefore(from, FIRST_TO_ADD_ITS_LABEL);
    const { __defaults, ...labels }: Fields = {
        ...(isFields(defaults) ? defaults : {}),
        ...(addsItsOwn ? { "goog-pulumi-provisioned": "true" } : {}),
        ...own,
    };
    return labels;
}

/** The part of a provider's config that can be read and is safe to send. Saved outputs fill in a hidden location. */
export function readableConfig(config: unknown, outputs: unknown): Fields {
    const kept = Object.keys(offlineConfig(isFields(config) ? config : {}));
    // A project that came from the environment is not in the saved config at all.
    const entries = [...new Set(["project", ...kept])].sort().map((key) => {
        const fallback = ["project", "region", "zone"].includes(key) ? plainValueAt(outputs, [key]) : undefined;
        return [key, plainValueAt(config, [key]) ?? fallback];
    });
    return offlineConfig(Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== "")));
}
