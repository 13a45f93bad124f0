import { createHash } from "node:crypto";
import path from "node:path";
import { DataError, readDataFile, readVersionedFile } from "./files";
import { serviceOf, type TableIndex, type Timeline } from "./format";
import { stateAt } from "./timeline";
import { isBefore, majorOf } from "./version";

/** Every path of one resource, with its timeline. */
export type History<State> = ReadonlyMap<string, Timeline<State>>;

export function sha256(content: Uint8Array | string): string {
    return createHash("sha256").update(content).digest("hex");
}

/** The index's digest of itself, so that a damaged list of releases or services is noticed too. */
export function indexDigest({ releases, services }: Partial<TableIndex>): string {
    return sha256(JSON.stringify([releases, services]));
}

/** One generated source under data/: an index, and one file per service that is read on first use. */
export class Table<State> {
    readonly index: TableIndex;
    readonly versions: readonly string[];
    private readonly files = new Map<string, Buffer>();
    private readonly histories = new Map<string, History<State> | undefined>();

    /** The pack keeps only the last resource parsed, to save memory. A scan meets each on many versions. */
    constructor(
        private readonly dir: string,
        private readonly keepParsed = false,
    ) {
        const file = path.join(dir, "index.json");
        const index = readVersionedFile<TableIndex & { digest: string }>(file);
        if (index.digest !== indexDigest(index)) throw new DataError(file, "is damaged (its digest does not match)");
        this.index = index as TableIndex;
        this.versions = this.index.releases.map((release) => release.version);
    }

    /** The newest covered release at or before `version`. */
    floor(version: string): string | undefined {
        return this.versions.findLast((release) => !isBefore(version, release));
    }

    /** The oldest covered release at or after `version`, in the same major line. */
    ceiling(version: string): string | undefined {
        return this.versions.find((release) => !isBefore(release, version) && majorOf(release) === majorOf(version));
    }

    /** The covered release that is `version`, or an earlier patch of it. Patches do not take in the next minor. */
    standIn(version: string): string | undefined {
        const floor = this.floor(version);
        const minorOf = (text: string): string => text.replace(/\.\d+$/, "");
        return floor && (floor === version || (!floor.includes("-") && minorOf(floor) === minorOf(version)))
            ? floor
            : undefined;
    }

    /** The covered release to compare with for the target `version`. One that is later makes its changes only possible. */
    enclosing(version: string): string | undefined {
        return this.standIn(version) ?? this.ceiling(version) ?? this.floor(version);
    }

    /** Parses only this resource's lines: a stack uses a small part of each service. */
    history(resource: string): History<State> | undefined {
        if (!this.histories.has(resource)) {
            if (!this.keepParsed) this.histories.clear();
            this.histories.set(resource, this.parse(resource));
        }
        return this.histories.get(resource);
    }

    private parse(resource: string): History<State> | undefined {
        const bytes = this.file(serviceOf(resource));
        const heading = `\n${JSON.stringify(resource)}:`;
        const start = bytes?.indexOf(heading) ?? -1;
        if (!bytes || start < 0) return undefined;
        const text = bytes.toString("utf8", start + heading.length, bytes.indexOf("\n}", start) + 2);
        return new Map(Object.entries(JSON.parse(text)));
    }

    /** Every resource of a service. */
    service(name: string): Record<string, Record<string, Timeline<State>>> {
        return JSON.parse(this.text(name));
    }

    text(service: string): string {
        return this.file(service)?.toString() ?? "{}";
    }

    resources(): string[] {
        return Object.keys(this.index.services).flatMap((name) => Object.keys(this.service(name)));
    }

    state(resource: string, key: string, version: string): State | undefined {
        return stateAt(this.history(resource)?.get(key), version);
    }

    /** One resource's paths as they stand in `version`. Empty if it does not exist then. */
    at(resource: string, version: string): Map<string, State> {
        const states = new Map<string, State>();
        for (const [key, timeline] of this.history(resource) ?? []) {
            const state = stateAt(timeline, version);
            if (state) states.set(key, state);
        }
        return states;
    }

    private file(service: string): Buffer | undefined {
        if (!Object.hasOwn(this.index.services, service)) return undefined;
        let bytes = this.files.get(service);
        if (!bytes) {
            const file = path.join(this.dir, `${service}.json`);
            bytes = readDataFile(file);
            if (!this.index.services[service]?.includes(sha256(bytes))) {
                throw new DataError(file, "is damaged (its digest does not match the index)");
            }
            this.files.set(service, bytes);
        }
        return bytes;
    }
}
