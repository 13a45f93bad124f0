// Whether a resource type exists on each side of an upgrade, and under which name.

import type { Table } from "../dataset/table";
import { heldSince } from "../dataset/timeline";
import type { Change } from "../model/change";
import type { SdkState } from "../model/facts";
import { resourceNameOf } from "../model/names";
import { isBefore } from "../model/versions";
import type { Upgrade } from "./comparison";

export function exists(sdk: Table<SdkState>, resource: string, version: string): boolean {
    return !!sdk.state(resource, "", version)?.token;
}

/** Undefined for a type that no indexed release has. `removal` is set if the target no longer has it. */
export function followResource(
    sdk: Table<SdkState>,
    resource: string,
    from: string,
    to: string,
): { upgrade: Upgrade; removal?: Change } | undefined {
    const timeline = sdk.history(resource)?.get("") ?? [];
    const firstRelease = timeline.find(([, state]) => state?.token)?.[0];
    if (!firstRelease) return undefined;

    const upgrade: Upgrade = { resource, oldName: resource, newName: resource, from, to };
    const later = sdk.enclosing(to) ?? to;
    const target = sdk.state(resource, "", later);
    if (target?.token) {
        // In the pull request that bumps the version, a renamed resource already has its new name.
        const formerNames = (target.aliases ?? []).flatMap((token) => resourceNameOf(token) ?? []);
        const oldName = [resource, ...formerNames].find((name) => exists(sdk, name, from));
        return { upgrade: { ...upgrade, oldName: oldName ?? resource } };
    }
    if (isBefore(later, firstRelease) || !isBefore(from, to)) return { upgrade };

    const release = heldSince(timeline, later, (state) => !state?.token);
    const lastRelease = sdk.versions[sdk.versions.indexOf(release) - 1] ?? release;
    const newName = target?.renamedTo;
    // It is a rename only if the new name arrives as the old one goes. If both existed, the old class is removed.
    if (newName && !exists(sdk, newName, lastRelease)) {
        return { upgrade: { ...upgrade, oldName: isBefore(from, release) ? resource : newName, newName } };
    }
    const successor = newName ?? sdk.state(resource, "", lastRelease)?.successor;
    return {
        upgrade,
        removal: {
            kind: "resource-removed",
            resource,
            path: "",
            release,
            evidence: ["sdk"],
            remedy: { successor },
            aliased: !!newName,
            doubt: isBefore(to, release) ? { kind: "undated", end: "to", version: to } : undefined,
        },
    };
}

/** The release since which a resource has existed, if `version` has it. */
export function arrivalOf(sdk: Table<SdkState>, resource: string, version: string): string | undefined {
    if (!exists(sdk, resource, version)) return undefined;
    return heldSince(sdk.history(resource)?.get("") ?? [], version, (state) => !!state?.token);
}
