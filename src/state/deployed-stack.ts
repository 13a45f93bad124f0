// Finds a previewed resource in the stack's saved state.
import { shortName } from "../model/urns";
import type { SavedResource, Use } from "../model/use";
import { compareVersions, isBefore } from "../model/versions";

type Deployment = Pick<Use, "deployedVersion" | "savedInputs" | "outputs" | "neighbours" | "isNew">;

export class DeployedStack {
    private readonly byUrn: Map<string, SavedResource>;
    private readonly byName: Map<string, SavedResource>;
    private readonly versions: string[];

    constructor(private readonly resources: SavedResource[]) {
        this.byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
        this.byName = new Map(resources.map((resource) => [looseName(resource.type, resource.urn), resource]));
        this.versions = [...new Set(resources.flatMap(({ version }) => version ?? []))].sort(compareVersions);
    }

    /** `version` is the one that the program asks for. */
    deploymentOf(type: string, urns: [own: string, ...aliases: string[]], version: string | undefined): Deployment {
        // To take a deployed resource for a new one would hide its replacement, so a like name counts too.
        const saved = urns.map((urn) => this.byUrn.get(urn)).find(Boolean) ?? this.byName.get(looseName(type, urns[0]));
        const neighbours = this.resources;
        if (saved)
            return { deployedVersion: saved.version, savedInputs: saved.inputs, outputs: saved.outputs, neighbours };
        // A new resource is part of a bump only if nothing in the stack runs its version yet.
        const earlier =
            version && !this.versions.includes(version) && this.versions.findLast((other) => isBefore(other, version));
        return { deployedVersion: earlier || version, neighbours, isNew: true };
    }
}

/** Without parents, and in lower case, since `serviceAccount` became `serviceaccount`. */
function looseName(type: string, urn: string): string {
    return `${type.toLowerCase()} ${shortName(urn)}`;
}
