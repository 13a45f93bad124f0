import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { FORMAT_VERSION, type Release, type Snapshot, serviceOf, type Timeline } from "../dataset/format";
import { indexDigest, sha256, Table } from "../dataset/table";
import { compareVersions, isBefore } from "../dataset/version";
import { writeAtomically } from "./atomic-write";

/** States are held as their canonical JSON, so that equal states are equal strings. */
type Points = [release: string, json: string][];
const ABSENT = "null";

/** Adds releases to a table in memory, in any order, and saves it so that a kill leaves it usable. */
export class TableWriter<State> {
    private readonly resources = new Map<string, Map<string, Points>>();
    private releases: Release[] = [];
    private saved: { releases: Release[]; services: Record<string, string[]> } = { releases: [], services: {} };

    constructor(private readonly dir: string) {
        if (!existsSync(dir) || !readdirSync(dir).some((name) => name.endsWith(".json"))) return;
        const table = new Table<State>(dir);
        this.saved = table.index;
        this.releases = table.index.releases;
        const listed = new Set(table.versions);
        for (const service of Object.keys(table.index.services)) {
            for (const [resource, paths] of Object.entries(table.service(service))) {
                const entries = Object.entries(paths).map(([key, line]) => [key, this.toPoints(line, listed)] as const);
                this.resources.set(resource, new Map(entries));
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
            const paths = this.resources.get(resource) ?? new Map<string, Points>();
            this.resources.set(resource, paths);
            for (const key of states.keys()) if (!paths.has(key)) paths.set(key, []);
        }
        for (const [resource, paths] of this.resources) {
            const states = snapshot.get(resource);
            for (const [key, points] of paths) {
                const json = canonical(states?.get(key) ?? null);
                const current = jsonAt(points, version);
                if (json === current) continue;
                const restored: Points = next ? [[next, jsonAt(points, next)]] : [];
                const earlier = points.filter(([at]) => isBefore(at, version));
                const later = points.filter(([at]) => isBefore(next ?? version, at));
                paths.set(key, withoutRepeats([...earlier, [version, json], ...restored, ...later]));
            }
        }
    }

    /**
     * A new release changes no state at the old ones, so the old list of releases is valid for both old and new
     * files. The index accepts both while the files are replaced, and lists the new releases only at the end.
     */
    save(): void {
        const files = [...this.render()].map(([service, text]) => ({ service, text, digest: sha256(text) }));
        const during = { ...this.saved.services };
        for (const { service, digest } of files) {
            const accepted = during[service];
            if (accepted) during[service] = [...new Set([...accepted, digest])];
        }
        this.writeIndex(this.saved.releases, during);
        for (const { service, text, digest } of files) {
            if (this.saved.services[service]?.join() === digest) continue;
            writeAtomically(path.join(this.dir, `${service}.json`), text);
        }
        this.writeIndex(this.releases, Object.fromEntries(files.map(({ service, digest }) => [service, [digest]])));
    }

    /** A killed run can leave points at a release that the index never listed. They move to the next listed one. */
    private toPoints(timeline: Timeline<State>, listed: Set<string>): Points {
        // A state that was read from a file has its keys in canonical order already.
        if (timeline.every(([at]) => listed.has(at))) return timeline.map(([at, state]) => [at, JSON.stringify(state)]);
        const points = new Map<string, string>();
        for (const [at, state] of timeline) {
            const next = this.releases.find(({ version }) => !isBefore(version, at));
            if (next) points.set(next.version, canonical(state));
        }
        return withoutRepeats([...points]);
    }

    private render(): Map<string, string> {
        const services = new Map<string, string[]>();
        for (const [resource, paths] of sorted(this.resources)) {
            const lines = sorted(paths)
                .filter(([, points]) => points.length > 0)
                .map(([key, points]) => `${JSON.stringify(key)}:[${points.map(([at, json]) => `["${at}",${json}]`)}]`);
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
        writeAtomically(path.join(this.dir, "index.json"), `{\n${head},\n${body}\n}\n`);
        this.saved = { releases, services };
    }
}

function jsonAt(points: Points, version: string): string {
    return points.findLast(([at]) => !isBefore(version, at))?.[1] ?? ABSENT;
}

function withoutRepeats(points: Points): Points {
    return points.filter(([, json], index) => json !== (points[index - 1]?.[1] ?? ABSENT));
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
