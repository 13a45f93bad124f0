// Takes over @pulumi/policy's decoding of a resource's properties, for three reasons: it throws on an empty asset and
// then never answers the engine, it hands out proxies that throw on unknowns, and it decodes again for each policy.
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";

/**
 * Makes `props` an envelope around the undecoded message, and returns whether that took. The version of @pulumi/policy
 * is pinned for this, but a consumer's install can override that.
 */
export function deferDecoding(): boolean {
    try {
        const decoder: { deserializeProperties?: unknown } = require("@pulumi/policy/deserialize");
        const { unknownCheckingProxy } = require("@pulumi/policy/proxy");
        if (typeof decoder.deserializeProperties !== "function") return false;
        const envelop = (struct: unknown): object => ({ struct });
        decoder.deserializeProperties = envelop;
        const probe = {};
        return decoder.deserializeProperties === envelop && structOf(unknownCheckingProxy(envelop(probe))) === probe;
    } catch {
        return false;
    }
}

/** The descriptor gets past the proxy. The result is the same object for every policy of one request. */
export function structOf(props: object): Struct {
    return Object.getOwnPropertyDescriptor(props, "struct")?.value;
}
