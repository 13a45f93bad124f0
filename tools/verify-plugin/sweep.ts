// The Check sweep: every config that the old plugin accepts goes to the new one.
import type { Dataset } from "../../src/dataset/dataset";
import type { Scalar } from "../../src/model/facts";
import { PROVIDER } from "../../src/model/names";
import type { Failure } from "../../src/plugin/plugin";
import { Inputs } from "./inputs";
import { type Probe, Prober } from "./probes";
import type { ReleasePlugin } from "./release-plugin";
import { formsFor, neededBy } from "./samples";

/** One resource type on both sides of the upgrade. */
export interface Type {
    resource: string;
    oldToken: string;
    /** Differs after an aliased rename. */
    newToken: string;
    oldInputs: Inputs;
    newInputs: Inputs;
}

export interface Swept extends Probe {
    type: Type;
    /** What the new plugin says. */
    failures: Failure[];
    newInputs: Probe["savedInputs"];
}

export const urnOf = (token: string, name = "r"): string => `urn:pulumi:verify::plugin::${token}::${name}`;

export function typesIn({ sdk }: Dataset, from: string, to: string): Type[] {
    return sdk.resources().flatMap((resource) => {
        const oldToken = sdk.state(resource, "", from)?.token;
        if (!oldToken || resource === PROVIDER) return [];
        const heir = sdk.state(resource, "", to)?.renamedTo;
        const newName = heir && !sdk.state(heir, "", from) ? heir : resource;
        const newToken = sdk.state(newName, "", to)?.token ?? oldToken;
        const [oldInputs, newInputs] = [new Inputs(sdk.at(resource, from)), new Inputs(sdk.at(newName, to))];
        return [{ resource, oldToken, newToken, oldInputs, newInputs }];
    });
}

export function proberFor({ provider }: Dataset, type: Type, older: Pick<ReleasePlugin, "version" | "check">): Prober {
    const measured = provider.at(type.resource, older.version);
    return new Prober(
        type.oldInputs,
        (program) => older.check(urnOf(type.oldToken), program),
        (path) => formsFor(type.resource, path) ?? measured.get(path)?.allowed,
        neededBy(type.resource),
    );
}

/** `unprobed` are the inputs for which the old plugin accepted no config. */
export async function sweep(
    dataset: Dataset,
    type: Type,
    older: Pick<ReleasePlugin, "version" | "check">,
    newer: Pick<ReleasePlugin, "version" | "check">,
): Promise<{ swept: Swept[]; unprobed: string[] }> {
    const { provider } = dataset;
    const [before, after] = [provider.at(type.resource, older.version), provider.at(type.resource, newer.version)];
    const prober = proberFor(dataset, type, older);
    const lostValues = (path: string): Scalar[] =>
        before
            .get(path)
            ?.allowed?.filter((value) => value !== "" && after.get(path)?.allowed?.includes(value) === false) ?? [];

    const probes = new Map<string, Probe>();
    const unprobed: string[] = [];
    for (const path of ["", ...type.oldInputs.paths()]) {
        for (const value of [undefined, ...lostValues(path)]) {
            const probe = await prober.probe(path, value);
            const key = JSON.stringify(probe?.program);
            if (probe && !probes.has(key)) probes.set(key, probe);
            if (!probe && value === undefined) unprobed.push(path);
        }
    }
    const swept: Swept[] = [];
    for (const probe of probes.values()) {
        const { failures, inputs } = await newer.check(urnOf(type.newToken), probe.program);
        swept.push({ ...probe, type, failures, newInputs: inputs });
    }
    return { swept, unprobed };
}
