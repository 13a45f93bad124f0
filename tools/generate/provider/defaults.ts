import type { Scalar } from "../../../src/model/facts";
import { parentOf } from "../../../src/model/paths";
import { inBatches } from "./batches";
import type { Oracle } from "./plugin";
import { MARKER, sampleConfig } from "./samples";
import { enclosingSet, type Field, inputsOf, type ResourceSchema } from "./schema";
import { isScalar, isUnknown, type Value, valueAt } from "./values";

export interface DefaultFacts {
    default?: Scalar | null;
    /** Whether the plan leaves it to the API. The schema does not say so for a block, or inside an attribute. */
    open?: boolean;
}

/** Plans a new resource with each optional input unset and the blocks around it present. */
export async function measureDefaults(oracle: Oracle, type: string, schema: ResourceSchema) {
    const inputs = inputsOf(schema.fields);
    const optional = [...inputs.values()].filter((field) => !field.required);
    const facts: Record<string, DefaultFacts> = {};

    const attempt = async (batch: Field[]): Promise<boolean> => {
        const parents = batch.map(({ path }) => parentOf(path));
        const config = sampleConfig(type, schema, parents);
        const { errors, planned } = await oracle.plan(type, config);
        if (errors.length > 0) return false;
        const unset = batch.filter(({ path }) => isEmpty(valueAt(config, path)));
        for (const field of unset) {
            const value = valueAt(planned, field.path);
            if (value === undefined) continue;
            facts[field.path] = { open: isUnknown(value) };
            if (field.fields) continue;
            // Inside a set, an unset string is planned as an empty one.
            const isBlank = value === "" && enclosingSet(inputs, field.path) !== undefined;
            facts[field.path] = { open: isUnknown(value), default: isBlank ? null : defaultOf(field, value) };
        }
        // Only a computed input can be planned by code, which may read its siblings, the clock or a random source.
        const suspects = unset.filter(({ path, computed }) => computed && isScalar(facts[path]?.default));
        if (suspects.length > 0) {
            const again = await oracle.plan(
                type,
                sampleConfig(type, schema, parents, () => true),
            );
            for (const { path } of suspects) {
                if (valueAt(again.planned, path) !== valueAt(planned, path)) delete facts[path]?.default;
            }
        }
        return true;
    };

    for (const batch of byDepth(optional)) await inBatches(batch, attempt);
    return facts;
}

/** One batch per depth, since a block cannot be both unset and around another input. */
function byDepth(fields: Field[]): Field[][] {
    const depthOf = (field: Field) => field.path.split(".").length;
    const blockDepths = [...new Set(fields.filter((field) => field.fields).map(depthOf))].sort((a, b) => a - b);
    const batches: Field[][] = [[], ...blockDepths.map(() => [])];
    for (const field of fields) batches[blockDepths.filter((depth) => depth < depthOf(field)).length]?.push(field);
    return batches;
}

function isEmpty(value: Value | undefined): boolean {
    return value === null || (typeof value === "object" && !isUnknown(value) && Object.keys(value).length === 0);
}

function defaultOf(field: Field, value: Value): Scalar | null | undefined {
    if (isUnknown(value) || isEmpty(value)) return null;
    if (!isScalar(value) || String(value).includes(MARKER)) return undefined;
    // A decimal fraction that no float holds exactly arrives as text.
    return field.type === "number" ? Number(value) : value;
}
