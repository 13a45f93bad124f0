import { existsSync } from "node:fs";
import path from "node:path";
import { StoredTable } from "../../../src/dataset/stored-table";
import { stateAt } from "../../../src/dataset/timeline";
import { InputError } from "../../../src/model/errors";
import type { MeasuredState, SdkState, Snapshot } from "../../../src/model/facts";
import { compareVersions, isBefore } from "../../../src/model/versions";
import { TableWriter } from "../table-writer";
import { upstreamVersions } from "../upstream-versions";
import { type Binary, isBeta } from "./binaries";
import type { Job } from "./launch";
import { Readings } from "./readings";
import { recordSchemaVersions } from "./schema-versions";
import { toSnapshot } from "./snapshot";
import { isMaskedIn, keyOf } from "./upgrades";

export interface Update {
    dataDir: string;
    /** The binary of an upstream version, if there is one to be had. */
    download(upstream: string): Binary | undefined;
    launch(job: Job): void;
    log(line: string): void;
}

export function measuredReleases(dataDir: string): readonly string[] {
    const dir = path.join(dataDir, "provider");
    return existsSync(path.join(dir, "index.json")) ? new StoredTable(dir).versions : [];
}

/** Parses a table once, and gives every resource as it stands in a release. */
function snapshotsOf<State>(table: StoredTable<State>): (version: string) => Snapshot<State> {
    const resources = Object.keys(table.index.services).flatMap((name) => Object.entries(table.service(name)));
    return (version) => {
        const snapshot: Snapshot<State> = new Map();
        for (const [resource, timelines] of resources) {
            const states = new Map<string, State>();
            for (const [key, timeline] of Object.entries(timelines)) {
                const state = stateAt(timeline, version);
                if (state) states.set(key, state);
            }
            if (states.size > 0) snapshot.set(resource, states);
        }
        return snapshot;
    };
}

/**
 * Measures releases, each with its own binary or else the download of the version that it bridges, and writes them
 * to data/provider. Returns those that have no binary.
 */
export function measureReleases(update: Update, wanted: ReadonlyMap<string, Binary | undefined>): string[] {
    const { dataDir, log } = update;
    const dir = path.join(dataDir, "provider");
    const bridged = upstreamVersions(dataDir);
    const sdkTable = new StoredTable<SdkState>(path.join(dataDir, "sdk"));
    for (const [version, binary] of wanted) {
        if (!binary && !bridged[version]) {
            throw new InputError(`upstream-versions.json lacks ${version}. Add it, or pass ${version}=<binary>.`);
        }
        if (!sdkTable.floor(version)) throw new InputError(`${version} is older than every release in data/sdk.`);
    }
    const downloads = new Map<string, Binary | undefined>();
    const download = (version: string): Binary | undefined => {
        const upstream = bridged[version];
        if (upstream && !downloads.has(upstream)) downloads.set(upstream, update.download(upstream));
        return upstream ? downloads.get(upstream) : undefined;
    };

    const sdkAt = snapshotsOf(sdkTable);
    const writer = new TableWriter<MeasuredState>(dir);
    const known = measuredReleases(dataDir);
    const savedAt = known.length > 0 ? snapshotsOf(new StoredTable<MeasuredState>(dir)) : () => new Map();
    let last: { version: string; binary?: Binary; snapshot: Snapshot<MeasuredState> } | undefined;
    let answers: ReadonlyMap<string, boolean | null> = new Map();
    const unserved: string[] = [];
    for (const [at, version] of [...wanted.keys()].sort(compareVersions).entries()) {
        const binary = wanted.get(version) ?? download(version);
        log(`[${at + 1}/${wanted.size}] ${version}: ${binary?.origin ?? `${bridged[version]} is not served`}`);
        if (!binary) {
            unserved.push(version);
            continue;
        }
        const saved = known.findLast((other) => isBefore(other, version));
        if (saved && (!last || isBefore(last.version, saved))) {
            const found = download(saved);
            const isSame = found?.origin === writer.release(saved)?.origin;
            if (!isSame) log(`  No upgrade from ${saved} is planned: pass its binary too, as ${saved}=<binary>.`);
            answers = new Map();
            last = { version: saved, binary: isSame ? found : undefined, snapshot: savedAt(saved) };
        }
        const readings = new Readings(binary.sha256);
        if (last?.binary?.sha256 !== binary.sha256) {
            const previous = last?.binary;
            update.launch({ binary, previous });
            answers = previous ? readings.upgradesFrom(new Readings(previous.sha256)).entries : new Map();
        }
        const upgrades = new Map(answers);
        for (const { change } of readings.replacedByUpgrade.entries.values()) {
            if (isMaskedIn(version, change)) upgrades.set(keyOf(change), false);
        }
        const { snapshot, counts } = toSnapshot(readings, sdkAt(version), upgrades, last?.snapshot);
        if (isBeta(binary)) for (const states of snapshot.values()) states.set("", { ...states.get(""), beta: true });
        writer.add({ version, origin: binary.origin, sha256: binary.sha256, counts }, snapshot);
        const schemaVersionOf = (states: Map<string, MeasuredState>): number =>
            readings.schemas?.[states.get("")?.terraform ?? ""]?.version ?? 0;
        const versioned = [...snapshot].map(([resource, states]) => [resource, schemaVersionOf(states)] as const);
        recordSchemaVersions(dataDir, version, new Map(versioned.filter(([, schemaVersion]) => schemaVersion > 0)));
        last = { version, binary, snapshot };
    }
    if (last) writer.save();
    return unserved;
}
