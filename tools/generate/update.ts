import path from "node:path";
import { InputError } from "../../src/model/errors";
import type { Reading, SdkState, TypingsState } from "../../src/model/facts";
import { compareVersions, majorOf } from "../../src/model/versions";
import { readWheel } from "../../src/readers/sdk/wheel/read-wheel";
import type { Destination } from "./add-wheels";
import { readNestedComputed, readPackage } from "./npm/read-package";
import { NotServed, type Registry } from "./registries";
import { TableWriter } from "./table-writer";

export interface Update extends Destination {
    pip: Registry;
    npm: Registry;
}

/**
 * Adds the named releases, or else every stable one that is not indexed yet. Each is saved as it is read, so a run
 * that is interrupted resumes. Returns what the registries did not serve.
 */
export async function addReleases(update: Update, named: string[]): Promise<string[]> {
    const { dataDir, pip, npm, log } = update;
    const sdk = new TableWriter<SdkState>(path.join(dataDir, "sdk"));
    const typings = new TableWriter<TypingsState>(path.join(dataDir, "typings"));
    const onNpm = npm.versions();
    const listed = [...new Set([...pip.versions(), ...onNpm])].sort(compareVersions);
    const bordersMajor = (version: string): boolean => {
        const line = listed.filter((other) => majorOf(other) === majorOf(version));
        return version === line[0] || version === line.at(-1);
    };
    const lacksTypings = (version: string): boolean =>
        !typings.release(version) && (onNpm.includes(version) || !listed.includes(version));
    const pending = (named.length > 0 ? named : listed).filter(
        (version) => !sdk.release(version) || lacksTypings(version),
    );

    const unserved: string[] = [];
    const fetch = async <State>(
        registry: Registry,
        version: string,
        read: (file: string) => Promise<Reading<State>>,
    ): Promise<Reading<State> | undefined> => {
        try {
            const reading = await read(registry.download(version));
            if (reading.release.version === version) return reading;
            throw new InputError(`${reading.release.origin} holds ${reading.release.version}, not ${version}.`);
        } catch (error) {
            if (!(error instanceof NotServed)) throw error;
            log(error.message);
            unserved.push(`${version} (${registry.name})`);
            return undefined;
        }
    };

    for (const [index, version] of pending.entries()) {
        log(`[${index + 1}/${pending.length}] ${version}`);
        let types = sdk.release(version) ? undefined : await fetch(pip, version, readWheel);
        if (!types && !sdk.release(version)) {
            if (bordersMajor(version)) types = await fetch(npm, version, readPackage);
            if (!types && named.length > 0) throw new InputError(`No registry serves pulumi-gcp ${version}.`);
            if (!types) continue;
        }
        const nested = lacksTypings(version) ? await fetch(npm, version, readNestedComputed) : undefined;
        commit(sdk, types);
        commit(typings, nested);
    }
    return unserved;
}

function commit<State>(table: TableWriter<State>, reading: Reading<State> | undefined): void {
    if (!reading) return;
    table.add(reading.release, reading.snapshot);
    table.save();
}
