import path from "node:path";
import { sha256 } from "../model/digest";
import type { TableIndex, Timeline } from "../model/facts";
import { serviceOf } from "../model/names";
import { DataError, readDataFile, readVersionedFile } from "./files";
import { type History, Table } from "./table";

/** The index's digest of itself, so that a damaged list of releases or services is noticed too. */
export function indexDigest({ releases, services }: Partial<TableIndex>): string {
    return sha256(JSON.stringify([releases, services]));
}

const QUOTE = '"'.charCodeAt(0);
const CLOSING = Buffer.from("\n}");

interface ServiceFile {
    bytes: Buffer;
    /** Where each resource's lines start and end. */
    spans: Map<string, [start: number, end: number]>;
}

/** One generated source under data/: an index, and one file per service that is read on first use. */
export class StoredTable<State> extends Table<State> {
    readonly index: TableIndex;
    readonly versions: readonly string[];
    private readonly files = new Map<string, ServiceFile>();
    /** By their text. Most paths have the same timeline as many others, so each is parsed and held once. */
    private readonly timelines = new Map<string, Timeline<State>>();
    private readonly histories = new Map<string, History<State> | undefined>();

    /** The pack keeps only the last resource parsed, to save memory. A scan meets each on many versions. */
    constructor(
        private readonly dir: string,
        private readonly keepParsed = false,
    ) {
        super();
        const file = path.join(dir, "index.json");
        const index = readVersionedFile<TableIndex & { digest: string }>(file);
        if (index.digest !== indexDigest(index)) throw new DataError(file, "is damaged (its digest does not match)");
        this.index = index as TableIndex;
        this.versions = this.index.releases.map((release) => release.version);
    }

    /** Parses only this resource's lines: a stack uses a small part of each service. */
    history(resource: string): History<State> | undefined {
        if (!this.histories.has(resource)) {
            if (!this.keepParsed) this.histories.clear();
            this.histories.set(resource, this.parse(resource));
        }
        return this.histories.get(resource);
    }

    /** A path takes one line: `"path":[…],`. */
    private parse(resource: string): History<State> | undefined {
        const file = this.file(serviceOf(resource));
        const span = file?.spans.get(resource);
        if (!file || !span) return undefined;
        const text = file.bytes.toString("utf8", ...span);
        const history = new Map<string, Timeline<State>>();
        for (let start = 0; start < text.length; ) {
            const colon = text.indexOf('":', start + 1) + 1;
            const end = text.indexOf("\n", colon);
            const json = text.slice(colon + 1, text[end - 1] === "," ? end - 1 : end);
            let timeline = this.timelines.get(json);
            if (!timeline) {
                timeline = JSON.parse(json) as Timeline<State>;
                this.timelines.set(json, timeline);
            }
            history.set(text.slice(start + 1, colon - 1), timeline);
            start = end + 1;
        }
        return history;
    }

    /** Every resource of a service. */
    service(name: string): Record<string, Record<string, Timeline<State>>> {
        return JSON.parse(this.text(name));
    }

    text(service: string): string {
        return this.file(service)?.bytes.toString() ?? "{}";
    }

    resources(): string[] {
        return Object.keys(this.index.services).flatMap((service) => this.resourcesIn(service));
    }

    override resourcesIn(service: string): string[] {
        return [...(this.file(service)?.spans.keys() ?? [])];
    }

    private file(service: string): ServiceFile | undefined {
        if (!Object.hasOwn(this.index.services, service)) return undefined;
        let read = this.files.get(service);
        if (!read) {
            const file = path.join(this.dir, `${service}.json`);
            const bytes = readDataFile(file);
            if (!this.index.services[service]?.includes(sha256(bytes))) {
                throw new DataError(file, "is damaged (its digest does not match the index)");
            }
            read = { bytes, spans: spansIn(bytes) };
            this.files.set(service, read);
        }
        return read;
    }
}

/** A resource runs from its heading, `"name":{`, to the next line that starts with a brace. */
function spansIn(bytes: Buffer): ServiceFile["spans"] {
    const spans: ServiceFile["spans"] = new Map();
    for (let name = bytes.indexOf(QUOTE) + 1; name > 0; ) {
        const nameEnd = bytes.indexOf(QUOTE, name);
        const end = bytes.indexOf(CLOSING, nameEnd) + 1;
        spans.set(bytes.toString("utf8", name, nameEnd), [nameEnd + '":{\n'.length, end]);
        name = end && bytes.indexOf(QUOTE, end) + 1;
    }
    return spans;
}
