// Validators for specific values do not show on a bogus one. But inputs that point at something have only a few
// spellings, so each can be tried against the plain one.
import type { Oracle } from "./plugin";
import { MARKER } from "./samples";
import { type Field, inputsOf, type ResourceSchema } from "./schema";
import { buildConfig, withAncestors } from "./values";

export interface ReferenceFacts {
    rejectedPrefixes?: string[];
}

interface Reference {
    path: string;
    plain: string;
    prefixes: string[];
}

/** A word that more services share than this, such as `instance`, does not tell what an input points at. */
const MOST_SERVICES = 3;

export async function measureReferences(
    oracle: Oracle,
    type: string,
    schema: ResourceSchema,
    allTypes: string[],
): Promise<Record<string, ReferenceFacts>> {
    const facts: Record<string, ReferenceFacts> = {};
    const references = [...inputsOf(schema.fields).values()].flatMap((field) => referenceIn(field, allTypes) ?? []);
    for (const { path, plain, prefixes } of references) {
        const present = withAncestors([path]);
        const errorCount = async (value: string): Promise<number> => {
            const config = buildConfig(
                schema.fields,
                (field) => present.has(field.path),
                () => [value],
            );
            return (await oracle.validate(type, config)).length;
        };
        // The config lacks required inputs, so only an error that the plain spelling does not get counts.
        const control = await errorCount(plain);
        const rejectedPrefixes: string[] = [];
        for (const prefix of prefixes) if ((await errorCount(prefix + plain)) > control) rejectedPrefixes.push(prefix);
        facts[path] = { rejectedPrefixes };
    }
    return facts;
}

/** `topic` points at a `google_pubsub_topic`, whose full name starts with `//pubsub.googleapis.com/`. */
function referenceIn({ name, path, type }: Field, allTypes: string[]): Reference | undefined {
    if (type !== "string") return undefined;
    if (name === "path") return { path, plain: `${MARKER}/`, prefixes: ["/"] };
    const services = allTypes.flatMap((other) => {
        const service = other.endsWith(`_${name}`) && other.slice("google_".length, -name.length - 1);
        return service && !service.includes("_") ? [service] : [];
    });
    if (services.length === 0 || services.length > MOST_SERVICES) return undefined;
    const prefixes = services.map((service) => `//${service}.googleapis.com/`);
    return { path, plain: `projects/${MARKER}/${name}s/${MARKER}`, prefixes };
}
