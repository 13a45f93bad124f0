import { existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { indexDigest, StoredTable } from "../../src/dataset/stored-table";
import { sha256 } from "../../src/model/digest";
import { FORMAT_VERSION, type Release, type Snapshot, type Timeline } from "../../src/model/facts";
import { serviceOf } from "../../src/model/names";
import { compareVersions, isBefore } from "../../src/model/versions";

/** States are held as their canonical JSON, so that equal states are equal strings. */
type Points = [release: string, json: string][];
const ABSENT = "null";
const EMPTY = "[]";

/** Adds releases to a table in memory, in any order, and saves it so that a kill leaves it usable. */
export class TableWriter<State> {
    /** Timelines stay as the text of their line, because a release changes few of them. */
    private readonly resources = new Map<string, Map<string, string>>();
    private releases: Release[] = [];
    private saved: { releases: Release[]; services: Record<string, string[]> } = { releases: [], services: {} };

    constructor(private readonly dir: string) {
        if (!existsSync(dir) || !readdirSync(dir).some((name) => name.endsWith(".json"))) return;
        const table = new StoredTable<State>(dir);
        this.saved = table.index;
        this.releases = table.index.releases;
        for (const [service, digests] of Object.entries(table.index.services)) {
            for (const [resource, timelines] of Object.entries(table.service(service))) {
                const paths = new Map<string, string>();
                for (const [key, timeline] of Object.entries(timelines)) {
                    const line = JSON.stringify(timeline);
                    paths.set(key, digests.length > 1 ? this.atListedReleases(line) : line);
                }
                this.resources.set(resource, paths);
            }
        }
    }

    release(version: string): Release | undefined {
        return this.releases.find((release) => release.version === version);
    }

    /** Records a release, in place of any earlier reading of the same version. */
    add(release: Release, snapshot: Snapshot<State>): void {
        const { version } = release;
        const others = this.releases.filter((other) => other.version !== version);
        const next = others.find((other) => isBefore(version, other.version))?.version;
        this.releases = [...others, release].sort((a, b) => compareVersions(a.version, b.version));
        for (const [resource, states] of snapshot) {
            const paths = this.resources.get(resource) ?? new Map<string, string>();
            this.resources.set(resource, paths);
            for (const key of states.keys()) if (!paths.has(key)) paths.set(key, EMPTY);
        }
        for (const [resource, paths] of this.resources) {
            const states = snapshot.get(resource);
            for (const [key, line] of paths) {
                const json = canonical(states?.get(key) ?? null);
                if (!next && line.endsWith(`,${json}]]`)) continue;
                const points = toPoints(line);
                if (json === jsonAt(points, version)) continue;
                const restored: Points = next ? [[next, jsonAt(points, next)]] : [];
                const earlier = points.filter(([at]) => isBefore(at, version));
                const later = points.filter(([at]) => isBefore(next ?? version, at));
                paths.set(key, toLine([...earlier, [version, json], ...restored, ...later]));
            }
        }
    }

    /**
     * A new release changes no state at the old ones, so the old list of releases is valid for both old and new
     * files. The index accepts both while the files are replaced, and lists the new releases only at the end.
     */
    save(): void {
        mkdirSync(this.dir, { recursive: true });
        const files = [...this.render()].map(([service, text]) => ({ service, text, digest: sha256(text) }));
        const during = { ...this.saved.services };
        for (const { service, digest } of files) {
            const accepted = during[service];
            if (accepted) during[service] = [...new Set([...accepted, digest])];
        }
        this.writeIndex(this.saved.releases, during);
        for (const { service, text, digest } of files) {
            if (this.saved.services[service]?.join() === digest) continue;
            writeFileAtomic.sync(path.join(this.dir, `${service}.json`), text);
        }
        this.writeIndex(this.releases, Object.fromEntries(files.map(({ service, digest }) => [service, [digest]])));
    }

    /** A killed run can leave points at a release that the index never listed. They move to the next listed one. */
    private atListedReleases(line: string): string {
        const points = new Map<string, string>();
        for (const [at, json] of toPoints(line)) {
            const listed = this.releases.find(({ version }) => !isBefore(version, at));
            if (listed) points.set(listed.version, json);
        }
        return toLine([...points]);
    }

    private render(): Map<string, string> {
        const services = new Map<string, string[]>();
        for (const [resource, paths] of sorted(this.resources)) {
            const lines = sorted(paths)
                .filter(([, line]) => line !== EMPTY)
                .map(([key, line]) => `${JSON.stringify(key)}:${line}`);
            if (lines.length === 0) continue;
            const blocks = services.get(serviceOf(resource)) ?? [];
            services.set(serviceOf(resource), blocks);
            blocks.push(`${JSON.stringify(resource)}:{\n${lines.join(",\n")}\n}`);
        }
        return new Map(sorted(services).map(([service, blocks]) => [service, `{\n${blocks.join(",\n")}\n}\n`]));
    }

    private writeIndex(unordered: Release[], services: Record<string, string[]>): void {
        const releases: Release[] = JSON.parse(canonical(unordered));
        const releaseLines = releases.map((release) => JSON.stringify(release));
        const serviceLines = Object.entries(services).map(([name, digests]) => `"${name}":${JSON.stringify(digests)}`);
        const head = `"formatVersion":${FORMAT_VERSION},\n"digest":"${indexDigest({ releases, services })}"`;
        const body = `"releases":[\n${releaseLines.join(",\n")}\n],\n"services":{\n${serviceLines.join(",\n")}\n}`;
        writeFileAtomic.sync(path.join(this.dir, "index.json"), `{\n${head},\n${body}\n}\n`);
        this.saved = { releases, services };
    }
}

function jsonAt(points: Points, version: string): string {
    return points.findLast(([at]) => !isBefore(version, at))?.[1] ?? ABSENT;
}

function toPoints(line: string): Points {
    return (JSON.parse(line) as Timeline<unknown>).map(([at, state]) => [at, JSON.stringify(state)]);
}

/** Leaves out points that change nothing. */
function toLine(points: Points): string {
    const changes = points.filter(([, json], index) => json !== (points[index - 1]?.[1] ?? ABSENT));
    return `[${changes.map(([at, json]) => `["${at}",${json}]`)}]`;
}

function sorted<Value>(entries: Iterable<[string, Value]>): [string, Value][] {
    return [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}

function canonical(value: unknown): string {
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    if (Array.isArray(value)) return `[${value.map(canonical)}]`;
    let fields = "";
    for (const key of Object.keys(value).sort()) {
        const field: unknown = value[key as keyof typeof value];
        if (field !== undefined) fields += `${fields && ","}${JSON.stringify(key)}:${canonical(field)}`;
    }
    return `{${fields}}`;
}
