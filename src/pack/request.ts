// From the engine's request to the resource that the rules check.
import type { ResourceValidationArgs } from "@pulumi/policy";
import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { PROVIDER_TOKEN } from "../model/names";
import { DEFAULTS_KEY, type Fields, fieldOf, reveal } from "../model/values";
import { providerVersion } from "../state/provider-version";
import type { Previewed } from "./guard";
import { structOf } from "./wire";

/** `checked` is what the remediation saw, if it ran. */
export function toPreviewed(args: ResourceValidationArgs, checked: Struct | undefined): Previewed {
    const provider = args.type === PROVIDER_TOKEN ? args : args.provider;
    const providerConfig = provider && structOf(provider.props).toJavaScript();
    const inputs = structOf(args.props).toJavaScript();
    if (checked) restoreDefaults(inputs, checked.toJavaScript());
    const use = {
        type: args.type,
        version: provider && providerVersion(providerConfig?.version, provider.name),
        inputs,
        providerConfig,
        defaultsKnown: checked !== undefined,
        ignoreChanges: args.opts.ignoreChanges,
    };
    return { use, urn: args.urn, aliases: args.opts.aliases ?? [] };
}

/** Copies the `__defaults` lists that the remediation saw into the inputs that the validators get. */
function restoreDefaults(wrappedInputs: unknown, wrappedChecked: unknown): void {
    const [inputs, checked] = [reveal(wrappedInputs), reveal(wrappedChecked)];
    if (typeof inputs !== "object" || typeof checked !== "object" || !inputs || !checked) return;
    for (const [key, child] of Object.entries(inputs)) restoreDefaults(child, (checked as Fields)[key]);
    const filledIn = fieldOf(checked, DEFAULTS_KEY);
    if (filledIn) Object.assign(inputs, { [DEFAULTS_KEY]: filledIn });
}
