// Resource types go by `<module>.<Resource>` everywhere but on the wire, where they have tokens.

import { memoized } from "./collections";
import { leafOf, parentOf } from "./paths";

/** The name that stands for the provider's own config, where a resource has `<module>.<Resource>`. */
export const PROVIDER = "Provider";
export const PROVIDER_TOKEN = "pulumi:providers:gcp";

/** The file that holds a resource. Lower case, because `serviceAccount` and `serviceaccount` collide on macOS. */
export function serviceOf(resource: string): string {
    const dot = resource.indexOf(".");
    return (dot < 0 ? resource : resource.slice(0, dot)).toLowerCase();
}

/** `gcp:compute/disk:Disk` is `compute.Disk`. Undefined for a token of another package. */
export function resourceNameOf(token: string): string | undefined {
    if (token === PROVIDER_TOKEN) return PROVIDER;
    const match = /^gcp:([a-z]\w*)(?:\/\w+)?:([A-Za-z])(\w*)$/.exec(token);
    // One token ends in lower case (`entitlement`), though its class does not.
    return match ? `${match[1]}.${match[2]?.toUpperCase()}${match[3]}` : undefined;
}

export function isGcpType(type: string): boolean {
    return type.startsWith("gcp:") || type === PROVIDER_TOKEN;
}

/** As against the path of an input, whose parts all start in lower case. */
export function isResourceName(name: string): boolean {
    return /\.[A-Z]/.test(name);
}

/** The reverse of `resourceNameOf`. */
export const tokenOf = memoized((resource: string) => {
    const [module, name] = [parentOf(resource), leafOf(resource)];
    return resource === PROVIDER
        ? PROVIDER_TOKEN
        : `gcp:${module}/${name.charAt(0).toLowerCase()}${name.slice(1)}:${name}`;
});
