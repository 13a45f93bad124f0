// Finds a previewed resource in the stack's saved state.
import { PROVIDER_TOKEN } from "../model/names";
import { shortName } from "../model/urns";
import type { SavedResource, Use } from "../model/use";
import { fieldOf } from "../model/values";
import { compareVersions, isBefore } from "../model/versions";

const DEFAULT_PROVIDER = /^default(_\d.*)?$/;
const ADDRESS = ["name", "project", "location", "region", "zone"];

export class DeployedStack {
    private readonly byUrn = new Map<string, SavedResource>();
    private readonly byName = new Map<string, SavedResource>();
    private readonly byAddress = new Map<string | undefined, SavedResource>();
    private readonly providersInUse = new Set<string | undefined>();
    private readonly lastSuccess: () => number;

    /** `readLastSuccess` gives the end of the last deploy that succeeded. It is called once at most. */
    constructor(
        readonly resources: SavedResource[],
        readLastSuccess: () => number,
    ) {
        let time: number | undefined;
        this.lastSuccess = () => (time ??= readLastSuccess());
        for (const resource of resources.filter(({ isRead }) => !isRead)) {
            this.byUrn.set(resource.urn, resource);
            this.byName.set(looseName(resource.type, resource.urn), resource);
            this.byAddress.set(addressOf(resource), resource);
            this.providersInUse.add(resource.providerUrn);
        }
        this.byAddress.delete(undefined);
    }

    find(use: Use, urn: string, aliases: readonly string[]): SavedResource | undefined {
        if (use.type === PROVIDER_TOKEN && DEFAULT_PROVIDER.test(shortName(urn))) return this.defaultProvider(use, urn);
        const exact = [urn, ...aliases].map((one) => this.byUrn.get(one)).find(Boolean);
        if (exact) return exact;
        // A policy is not told of every alias, and to take a deployed resource for a new one would hide its replacement.
        const alike = this.byName.get(looseName(use.type, urn)) ?? this.byAddress.get(addressOf(use));
        return alike?.version && use.version && isBefore(alike.version, use.version) ? alike : undefined;
    }

    /** Whether the resource's explicit provider was updated after the resource itself was last written. */
    hasNewerProvider({ providerUrn, modified }: SavedResource): boolean {
        return this.updateTimeOf(providerUrn) > timeOf(modified);
    }

    /** Whether a deploy has succeeded since then, which has taken every resource through the provider's new version. */
    hasFinishedSince({ providerUrn }: SavedResource): boolean {
        // History gives whole seconds.
        return this.updateTimeOf(providerUrn) < this.lastSuccess() + 1000;
    }

    /** The newest release before `version` that any provider in the stack is on. */
    versionBefore(version: string): string | undefined {
        const versions = this.resources.flatMap((one) => (one.type === PROVIDER_TOKEN && one.version) || []);
        return versions.sort(compareVersions).findLast((other) => isBefore(other, version));
    }

    private updateTimeOf(providerUrn = ""): number {
        const provider = this.byUrn.get(providerUrn);
        return provider?.modified === provider?.created ? 0 : timeOf(provider?.modified);
    }

    /** Its name holds its version, so a bump gives it a new URN. A blocked deploy leaves that in state, unused. */
    private defaultProvider({ version }: Use, urn: string): SavedResource | undefined {
        if (this.providersInUse.has(urn) || !version) return this.byUrn.get(urn);
        const earlier = [...this.providersInUse]
            .flatMap((other = "") => (DEFAULT_PROVIDER.test(shortName(other)) && this.byUrn.get(other)) || [])
            .filter((provider) => isBefore(provider.version ?? version, version));
        return earlier.sort((a, b) => compareVersions(a.version ?? version, b.version ?? version)).at(-1);
    }
}

function timeOf(timestamp = ""): number {
    return Date.parse(timestamp) || 0;
}

/** Without parents, and in lower case, since `serviceAccount` became `serviceaccount`. */
function looseName(type: string, urn: string): string {
    return `${type.toLowerCase()} ${shortName(urn)}`;
}

/** What names the live resource. The provider carries a generated name over from state, so that matches too. */
function addressOf({ type, inputs }: Use): string | undefined {
    if (typeof fieldOf(inputs, "name") !== "string") return undefined;
    return JSON.stringify([type.toLowerCase(), ...ADDRESS.map((key) => fieldOf(inputs, key))]);
}
