import type { Dataset } from "../dataset/dataset";
import { crosses, type Versions } from "../model/versions";

/**
 * The resources, of those given, whose saved state the upgrade converts to a newer schema on the first deploy or
 * refresh. No release converts it back, so undoing the upgrade takes the stack's old export.
 */
export function migratedResources(dataset: Dataset, resources: Iterable<string>, { from, to }: Versions): string[] {
    return [...new Set(resources)]
        .filter((resource) => dataset.schemaVersions[resource]?.slice(1).some(([at]) => crosses(from, to, at)))
        .sort();
}
