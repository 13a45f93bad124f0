import path from "node:path";
import { readWheel } from "../../src/dataset/sdk/wheel/read-wheel";
import { InputError } from "../../src/model/errors";
import type { Reading, TypingsState } from "../../src/model/facts";
import { compareVersions, majorOf } from "../../src/model/versions";
import type { Destination } from "./add-wheels";
import { readNestedComputed, readPackage } from "./npm/read-package";
import { NotServed, type Registry } from "./registries";
import { recordNpmReleases } from "./registry-releases";
import { TableWriter } from "./table-writer";
import { WheelTables } from "./wheel-tables";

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
    const fromWheels = new WheelTables(dataDir);
    const { sdk } = fromWheels;
    const typings = new TableWriter<TypingsState>(path.join(dataDir, "typings"));
    const onNpm = npm.versions();
    recordNpmReleases(dataDir, onNpm);
    const onPip = pip.versions();
    const listed = [...new Set([...onPip, ...onNpm])].sort(compareVersions);
    const bordersMajor = (version: string): boolean => {
        const line = listed.filter((other) => majorOf(other) === majorOf(version));
        return version === line[0] || version === line.at(-1);
    };
    const lacksTypings = (version: string): boolean =>
        !typings.release(version) && (onNpm.includes(version) || !listed.includes(version));
    // A release that is in data/sdk can still lack its functions: npm has none, nor do older stored datasets.
    const lacksWheel = (version: string): boolean =>
        !sdk.release(version) || (!fromWheels.has(version) && (onPip.includes(version) || named.includes(version)));
    const pending = (named.length > 0 ? named : listed).filter(
        (version) => lacksWheel(version) || lacksTypings(version),
    );

    const unserved: string[] = [];
    const fetch = async <Read extends Reading<unknown>>(
        registry: Registry,
        version: string,
        read: (file: string) => Promise<Read>,
    ): Promise<Read | undefined> => {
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
        const wheel = lacksWheel(version) ? await fetch(pip, version, readWheel) : undefined;
        const isUnread = !wheel && !sdk.release(version);
        const standIn = isUnread && bordersMajor(version) ? await fetch(npm, version, readPackage) : undefined;
        if (isUnread && !standIn) {
            if (named.length > 0) throw new InputError(`No registry serves pulumi-gcp ${version}.`);
            continue;
        }
        const nested = lacksTypings(version) ? await fetch(npm, version, readNestedComputed) : undefined;
        if (wheel) {
            fromWheels.add(wheel);
            fromWheels.save();
        }
        commit(sdk, standIn);
        commit(typings, nested);
    }
    return unserved;
}

function commit<State>(table: TableWriter<State>, reading: Reading<State> | undefined): void {
    if (!reading) return;
    table.add(reading.release, reading.snapshot);
    table.save();
}
