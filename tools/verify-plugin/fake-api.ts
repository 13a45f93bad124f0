// A Google API that holds one resource: it stores what it is sent and gives it back, with every operation done at once.
import { type Fields, isFields } from "../../src/model/values";
import { MARKER } from "./samples";
import { withServerFields } from "./server-fields";

export interface ApiRequest {
    method: string;
    url: URL;
    body: Fields;
}

export type ApiReply = [status: number, body: Fields];

/** What the API holds. */
export interface Live extends Habits {
    object?: Fields;
    policy?: Fields;
}

/** Ways in which Google's APIs differ. Each mix is tried until one suits the resource. */
export interface Habits {
    /** Whether a short `name` comes back as the resource's whole path. */
    expandsName: boolean;
    /** Whether a read before the first write finds something. One Create wants its parent, another a free name. */
    startsPresent: boolean;
}

export const HABITS: Habits[] = [true, false].flatMap((startsPresent) =>
    [true, false].map((expandsName) => ({ startsPresent, expandsName })),
);

/** A Create that asks this often waits for something that never comes. */
const MOST_REQUESTS = 30;
/** APIs from before the common shapes: they use short names, and operations of their own. */
const OLDER_API = /^(compute|sqladmin|container|www|deploymentmanager|dns|storage)\./;
const ALWAYS_OPERATION = /^(compute|sqladmin|container|www|deploymentmanager)\./;

export class FakeApi {
    live: Live = { startsPresent: false, expandsName: false };
    private requests = 0;

    hold(live: Live): void {
        this.live = structuredClone(live);
        this.requests = 0;
    }

    answer({ method, url, body }: ApiRequest): ApiReply {
        const { live } = this;
        const { pathname } = url;
        if (++this.requests > MOST_REQUESTS) return failure(400);
        if (pathname.includes("/operations/") || method === "DELETE") return [200, operation(url, live.object)];
        if (/[:/][gs]etIamPolicy$|\/iam$/.test(pathname)) {
            const isWrite = method === "PUT" || pathname.endsWith("setIamPolicy");
            if (isWrite) live.policy = isFields(body.policy) ? body.policy : body;
            return [200, { ...live.policy, etag: "BwX=" }];
        }
        if (method === "GET") return this.read(url);

        const sent = unwrap(body, pathname);
        const target = method === "POST" && !pathname.includes(":") ? childOf(url, sent) : url;
        const isExpanded = live.expandsName && target !== url && !String(sent.name).includes("/");
        live.object = { ...identity(target), ...live.object, ...sent, ...(isExpanded && identity(target)) };
        live.object = withServerFields({ ...live.object, ...placeOf(target) }, target);
        const done = operation(url, live.object);
        // Whether the caller expects the resource or an operation is not known, so most replies are both.
        return [200, ALWAYS_OPERATION.test(url.host) ? done : { ...live.object, ...done, name: live.object.name }];
    }

    private read(url: URL): ApiReply {
        const { object, startsPresent } = this.live;
        if (!object)
            return startsPresent ? [200, withServerFields({ ...identity(url), access: [] }, url)] : failure(404);
        const last = url.pathname.split("/").at(-1) ?? "";
        const isList = !last.includes(MARKER) && last.endsWith("s") && !(last in object);
        // Some clients poll an operation by the name in the reply to their write, which is the resource's.
        const done = OLDER_API.test(url.host) ? {} : { done: true, response: object };
        return [200, { ...done, ...object, ...(isList && { [last]: [object], items: [object] }) }];
    }
}

/** Some APIs take `{"cluster": {…}}` at `/clusters`. */
function unwrap(body: Fields, pathname: string): Fields {
    const inner = body[pathname.split("/").at(-1)?.replace(/s$/, "") ?? ""];
    return isFields(inner) ? inner : body;
}

function childOf(collection: URL, sent: Fields): URL {
    const given = [...collection.searchParams].find(([key]) => /_id$|Id$/.test(key))?.[1] ?? sent.name ?? MARKER;
    return new URL(`${collection.origin}${collection.pathname}/${String(given).split("/").at(-1)}`);
}

/** The fields that a server adds. */
function identity({ host, pathname }: URL): Fields {
    if (!OLDER_API.test(host)) return { name: pathname.replace(/^.*?\/v\d\w*\//, "") };
    const selfLink = `https://www.googleapis.com${pathname}`;
    const status = host.startsWith("container.") && { status: "RUNNING" };
    return { name: pathname.split("/").at(-1), selfLink, id: "1", ...status };
}

/** Compute Engine reports a region or a zone as a link, however it was sent. */
function placeOf({ host, pathname }: URL): Fields {
    const [place, scope] = (host.startsWith("compute.") && /^.*?\/(region|zone)s\/[^/]+/.exec(pathname)) || [];
    return scope ? { [scope]: `https://www.googleapis.com${place}` } : {};
}

function operation({ host }: URL, object: Fields | undefined): Fields {
    if (host.startsWith("dns.")) return { id: "1", status: "done" };
    if (OLDER_API.test(host)) return { name: "operation-1", status: "DONE", targetId: "1" };
    return { name: "projects/p/locations/l/operations/1", done: true, response: object ?? {} };
}

function failure(code: number): ApiReply {
    return [code, { error: { code, message: "The fake API has no answer." } }];
}
