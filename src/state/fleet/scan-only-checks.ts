// What only a scan looks for. It is worked out once for each resource type on each version.
import { outputFinding } from "../../../rules/classify";
import { Comparison } from "../../compare/comparison";
import { harmlessUpdates } from "../../compare/harmless-updates";
import { outputChanges } from "../../compare/output-changes";
import { followResource } from "../../compare/resource-life";
import { migratedResources } from "../../compare/state-migrations";
import type { Dataset } from "../../dataset/dataset";
import { DataError } from "../../dataset/files";
import type { Analyzer } from "../../engine/analyzer";
import { startingPoint } from "../../engine/starting-point";
import { remembered } from "../../model/collections";
import type { OutputFinding } from "../../model/finding";
import { accepts } from "../../model/input-types";
import { PROVIDER, resourceNameOf } from "../../model/names";
import type { SavedResource } from "../../model/use";
import { fieldOf } from "../../model/values";
import { compareVersions, type Versions } from "../../model/versions";
import type { KnownBugs, Probe } from "./known-bugs";

interface Checks {
    versions: Versions;
    probes: Probe[];
    /** Outputs that change. They matter only on a resource that another depends on. */
    outputs: OutputFinding[];
    /** Inputs that the first preview adds in a harmless update. */
    gainedInputs: string[];
    migratesState: string[];
}

export class ScanOnlyChecks {
    private readonly byVersion = new Map<string | undefined, Map<string, Checks>>();

    constructor(
        private readonly dataset: Dataset,
        private readonly analyzer: Analyzer,
        private readonly knownBugs: KnownBugs,
    ) {}

    for({ type, version }: SavedResource): Checks {
        const byType = remembered(this.byVersion, version, () => new Map<string, Checks>());
        return remembered(byType, type, () => {
            const versions = { from: this.startOf(version), to: this.analyzer.settings.target };
            const checks = unlessDamaged(() => this.make(type, version, versions));
            return checks ?? { versions, probes: [], outputs: [], gainedInputs: [], migratesState: [] };
        });
    }

    /** The releases that the resources so far are upgraded from, oldest first. */
    starts(): string[] {
        return [...new Set([...this.byVersion.keys()].map((version) => this.startOf(version)))].sort(compareVersions);
    }

    private startOf(version: string | undefined): string {
        return startingPoint(this.dataset.sdk, this.analyzer.settings, version).from;
    }

    private make(type: string, version: string | undefined, versions: Versions): Checks | undefined {
        const { dataset } = this;
        const resource = resourceNameOf(type);
        const upgrade = resource && followResource(dataset.sdk, resource, versions.from, versions.to)?.upgrade;
        if (!upgrade) return undefined;
        return {
            versions,
            probes: this.knownBugs.probesFor(resource, version),
            // An output that only narrows still gives every reader a value that it can take.
            outputs: outputChanges(new Comparison(dataset.sdk, upgrade))
                .filter(({ before, after }) => !(before && after && accepts(before, after)))
                .map((change) => outputFinding(resource, change)),
            gainedInputs:
                resource === PROVIDER
                    ? []
                    : harmlessUpdates(
                          dataset,
                          resource,
                          versions.from,
                          versions.to,
                          this.analyzer.changesFor({ type, version }),
                      ),
            migratesState: migratedResources(dataset, [resource], versions),
        };
    }
}

/** Nothing can read what lies inside a block that state shows to be empty. */
export function isReadable({ output: { path } }: OutputFinding, outputs: unknown): boolean {
    const block = path.includes(".") ? fieldOf(outputs, path.slice(0, path.indexOf("."))) : undefined;
    return block !== null && !(Array.isArray(block) && block.length === 0);
}

/** The analysis needs the same files, and reports the damage as a coverage finding. */
export function unlessDamaged<Result>(read: () => Result): Result | undefined {
    try {
        return read();
    } catch (error) {
        if (error instanceof DataError) return undefined;
        throw error;
    }
}
