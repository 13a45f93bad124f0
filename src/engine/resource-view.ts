// Everything that a condition can look at for one resource. Each part is opened on first use.

import { groupBy, weaklyMemoized } from "../model/collections";
import { resourceNameOf } from "../model/names";
import type { Test } from "../model/note-schema";
import type { InputFacts } from "../model/resource-inputs";
import { ResourceInputs } from "../model/resource-inputs";
import type { Use } from "../model/use";
import type { Fields } from "../model/values";
import { isFields, keysOf, parseJson, reveal } from "../model/values";

type Source = NonNullable<Test["in"]>;

/** Saved values are what they are: nothing in them is a guess at a default. */
const AS_SAVED: InputFacts = { version: "0.0.0", isMap: () => false, couldFillIn: () => false };

export class ResourceView {
    private readonly opened: Partial<Record<Source, ResourceInputs | undefined>> = {};

    constructor(
        readonly inputs: ResourceInputs,
        readonly use: Use,
    ) {}

    /** Undefined where that state is not at hand. Outputs that are missing or empty say nothing of the live resource. */
    source(name: Source): ResourceInputs | undefined {
        if (!(name in this.opened)) {
            const fields = name === "provider" ? this.use.providerConfig : this.use[name];
            const isAtHand = isFields(fields) && (name !== "outputs" || keysOf(fields).length > 0);
            const readable = name === "provider" && isAtHand ? parsedConfigOf(fields) : fields;
            this.opened[name] = isAtHand ? new ResourceInputs(readable, true, AS_SAVED) : undefined;
        }
        return this.opened[name];
    }

    /** The stack's other resources of these types, or undefined where they are not known. */
    neighbours(resources: string[]): ResourceView[] | undefined {
        const { neighbours } = this.use;
        if (!neighbours) return undefined;
        return resources
            .flatMap((resource) => byResource(neighbours).get(resource) ?? [])
            .filter((other) => other !== this.use && !other.isRead)
            .map((other) => new ResourceView(new ResourceInputs(other.inputs, true, AS_SAVED), other));
    }
}

const byResource = weaklyMemoized((uses: readonly Use[]) => groupBy(uses, ({ type }) => resourceNameOf(type)));

/** A stack's resources share a few providers, and each value that is no JSON costs an exception. */
const parsedConfigOf = weaklyMemoized((config: Fields) => withJsonParsed(config));

/** The engine passes a provider's non-string config as JSON text. By default, any text that parses is taken for that. */
export function withJsonParsed(config: unknown, isJson: (key: string) => boolean = () => true): Fields {
    const fields = isFields(config) ? config : {};
    const parsed = Object.entries(fields).flatMap(([key, raw]) => {
        const value = reveal(raw);
        return typeof value === "string" && isJson(key) ? [[key, parseJson(value, value)]] : [];
    });
    return { ...fields, ...Object.fromEntries(parsed) };
}
