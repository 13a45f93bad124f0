import { isDeepStrictEqual } from "node:util";
import { joinPath, parentOf } from "../../../src/model/paths";
import { inBatches } from "./batches";
import type { Oracle } from "./plugin";
import { MARKER, sampleConfig } from "./samples";
import { enclosingSet, type Field, inputsOf, type ResourceSchema } from "./schema";
import { type Values, valueAt } from "./values";

/** Edits every leaf of an existing resource. An edit that the plan ignores, or refuses, tells nothing. */
export async function measureReplacement(oracle: Oracle, type: string, schema: ResourceSchema) {
    const inputs = inputsOf(schema.fields);
    const leaves = [...inputs.values()].filter((field) => !field.fields && field.type !== "other");
    const facts: Record<string, { replaces: boolean }> = {};
    const inReplacedSet = new Set<Field>();
    const withId = (config: Values) => ("id" in config ? { ...config, id: config.id ?? MARKER } : config);

    const attempt = async (batch: Field[]): Promise<boolean> => {
        const paths = new Set(batch.map(({ path }) => path));
        const config = sampleConfig(type, schema, paths, ({ path }) => paths.has(path));
        const prior = withId(sampleConfig(type, schema, paths));
        const { errors, planned, replace } = await oracle.plan(type, config, prior, withId(config));
        if (errors.length > 0) return false;
        for (const field of batch) {
            const { path, name } = field;
            const set = enclosingSet(inputs, path);
            // Labels and annotations reach the API through an output, and that is what the plan names.
            const carrier = joinPath(parentOf(path), `effective_${name}`);
            if (replace.includes(path) || replace.includes(carrier)) facts[path] = { replaces: true };
            else if (set && replace.includes(set)) {
                if (batch.length === 1) facts[path] = { replaces: true };
                else inReplacedSet.add(field);
            } else if (isDeepStrictEqual(valueAt(planned, path), valueAt(config, path)))
                facts[path] = { replaces: false };
        }
        return true;
    };

    const refused = new Set(await inBatches(leaves, attempt));
    // A sibling can make the provider ignore an edit, so those get one more try without the rest.
    const ignored = leaves.filter((field) => !facts[field.path] && !refused.has(field) && !inReplacedSet.has(field));
    if (ignored.length > 0) await attempt(ignored);
    for (const field of inReplacedSet) await attempt([field]);
    return facts;
}
