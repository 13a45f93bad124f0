import type { Dataset } from "../src/dataset/dataset";
import { StoredDataset } from "../src/dataset/dataset";
import { Analyzer } from "../src/engine/analyzer";
import { splitType } from "../src/model/input-types";
import { PROVIDER } from "../src/model/names";
import { leafOf, parentOf } from "../src/model/paths";
import { DEFAULTS_KEY, type Fields } from "../src/model/values";
import type { CheckedResource } from "../tools/analyzer-client";

export const FROM = "6.67.0";

const COMMON = `
    bigquery.Dataset bigquery.Table cloudrunv2.Service compute.Address compute.BackendService compute.Disk
    compute.Firewall compute.Instance compute.Network compute.Subnetwork container.Cluster container.NodePool
    dns.RecordSet kms.CryptoKey monitoring.AlertPolicy projects.IAMMember projects.Service pubsub.Subscription
    pubsub.Topic secretmanager.Secret secretmanager.SecretVersion serviceAccount.Account serviceAccount.IAMMember
    sql.DatabaseInstance storage.Bucket storage.BucketIAMMember storage.BucketObject`
    .trim()
    .split(/\s+/);

/**
 * Nine in ten resources are of common types, and the rest are spread over every service. Each has its required inputs,
 * a quarter of its optional ones, and the measured defaults.
 */
export function mixedResources(count: number): CheckedResource[] {
    const dataset = new StoredDataset();
    const all = typesOf(dataset);
    return Array.from({ length: count }, (_, index) => {
        const isRare = index % 10 === 9;
        const name = isRare ? all[Math.floor(((index % 2000) / 2000) * all.length)] : COMMON[index % COMMON.length];
        return resourceOf(dataset, name ?? "", index);
    });
}

/** The same mix, less each resource that the upgrade to `target` has anything to say about. */
export function cleanResources(count: number, target: string): CheckedResource[] {
    const analyzer = new Analyzer(new StoredDataset(), { target, fromVersion: undefined, strict: false });
    const clean = mixedResources(count).filter((one) => analyzer.check({ ...one, defaultsKnown: true }).length === 0);
    return Array.from({ length: count }, (_, index) => clean[index % clean.length] as CheckedResource);
}

function typesOf({ sdk }: Dataset): string[] {
    return sdk.resources().filter((name) => name !== PROVIDER && sdk.state(name, "", FROM)?.token);
}

function resourceOf(dataset: Dataset, name: string, index: number): CheckedResource {
    const type = dataset.sdk.state(name, "", FROM)?.token ?? "";
    return {
        urn: `urn:pulumi:dev::bench::${type}::r${index}`,
        type,
        version: FROM,
        inputs: inputsOf(dataset, name, index),
    };
}

function inputsOf(dataset: Dataset, name: string, seed: number): Fields {
    const paths = [...dataset.sdk.at(name, FROM)].filter(([, state]) => state.input);
    const measured = dataset.provider.at(name, FROM);
    const sample = (type: string, path: string): unknown => {
        const [outer, inner = "string"] = splitType(type);
        if (outer === "object") return blockAt(path);
        if (outer === "list") return [sample(inner, path)];
        if (outer === "map") return { team: "payments", tier: "gold" };
        if (outer === "bool") return true;
        return outer === "int" || outer === "number" ? 30 : (measured.get(path)?.allowed?.at(-1) ?? `value-${seed}`);
    };
    const blockAt = (parent: string): Fields => {
        const filledIn: string[] = [];
        const fields: Fields = { [DEFAULTS_KEY]: filledIn };
        for (const [index, [path, { input = "", required }]] of paths.entries()) {
            if (parentOf(path) !== parent) continue;
            const fallback = measured.get(path)?.default ?? undefined;
            if (required || (index + seed) % 4 === 0) fields[leafOf(path)] = sample(input, path);
            else if (fallback !== undefined) {
                fields[leafOf(path)] = fallback;
                filledIn.push(leafOf(path));
            }
        }
        return fields;
    };
    return blockAt("");
}
