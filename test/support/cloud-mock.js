// The Pulumi Cloud routes that the CLI uses to publish, enable and apply a policy pack, and to deploy, list and export
// stacks, on loopback. It keeps what the CLI sends and hands it back.
// It knows nothing of the real service's own checks.
const { once } = require("node:events");
const http = require("node:http");
const { buffer } = require("node:stream/consumers");
const { gunzipSync } = require("node:zlib");

const ORG = "acme";
const PACKS = `/api/orgs/${ORG}/policypacks`;
const STACK = `/api/stacks/${ORG}/([^/]+)/([^/]+)`;
const UPDATE = `${STACK}/(?:preview|update)/1`;
const PAGE = 2;

class CloudMock {
    /** By version tag: `{ metadata, tarball, complete }`. */
    packs = new Map();
    downloads = 0;
    /** By `project/stack`: `{ state, tags }`. */
    stacks = new Map();
    /** By `METHOD path`: the status codes to answer with first, one for each request. */
    refusals = new Map();
    /** Every `METHOD path` received. */
    requests = [];
    #enabled = [];
    #server = http.createServer((request, response) => this.#serve(request, response));

    static async start() {
        const cloud = new CloudMock();
        await once(cloud.#server.listen(0, "127.0.0.1"), "listening");
        return cloud;
    }

    get url() {
        return `http://127.0.0.1:${this.#server.address().port}`;
    }

    /** Points the CLI at this mock. */
    get env() {
        return { PULUMI_BACKEND_URL: this.url, PULUMI_ACCESS_TOKEN: "pul-mock" };
    }

    close() {
        this.#server.closeAllConnections();
        this.#server.close();
    }

    /** Each handler gets the body, or a GET's query, and the path's groups. Undefined is a 404. */
    #routes = {
        "GET /api/user": () => ({ githubLogin: ORG, name: ORG, organizations: [{ githubLogin: ORG, name: ORG }] }),
        "GET /api/capabilities": () => ({ capabilities: [] }),
        [`POST ${PACKS}`]: (metadata) => {
            this.packs.set(metadata.versionTag, { metadata, complete: false });
            return { version: this.packs.size, uploadURI: `${this.url}/blobs/${metadata.versionTag}` };
        },
        "PUT /blobs/(.+)": (tarball, tag) => this.#update(tag, { tarball }),
        [`POST ${PACKS}/[^/]+/versions/([^/]+)/complete`]: (_, tag) => this.#update(tag, { complete: true }),
        [`GET ${PACKS}/[^/]+/versions/([^/]+)/schema`]: (_, tag) => {
            const configurable = this.packs.get(tag)?.metadata.policies.filter((policy) => policy.configSchema);
            const schemas = configurable?.map((policy) => [policy.name, policy.configSchema]);
            return schemas && { configSchema: Object.fromEntries(schemas) };
        },
        [`PATCH /api/orgs/${ORG}/policygroups/[^/]+`]: ({ addPolicyPack: { name, versionTag, config } }) => {
            const tag = versionTag || [...this.packs.keys()].at(-1);
            if (!this.packs.get(tag)?.complete) return undefined;
            this.#enabled = [{ name, version: 1, versionTag: tag, packLocation: `${this.url}/blobs/${tag}`, config }];
            return {};
        },
        "GET /blobs/(.+)": (_, tag) => {
            this.downloads++;
            return this.packs.get(tag)?.tarball;
        },
        [`POST /api/stacks/${ORG}/([^/]+)`]: ({ stackName }, project) => {
            this.stacks.set(`${project}/${stackName}`, {});
            return {};
        },
        [`GET ${STACK}`]: (_, projectName, stackName) =>
            this.stacks.has(`${projectName}/${stackName}`) ? { orgName: ORG, projectName, stackName } : undefined,
        [`GET ${STACK}/export`]: (_, project, stack) =>
            this.stacks.get(`${project}/${stack}`)?.state ?? { version: 3, deployment: {} },
        "GET /api/user/stacks": (query) => this.#list(query),
        [`POST ${STACK}/(?:preview|update)`]: () => ({ updateID: "1", requiredPolicies: this.#enabled }),
        [`POST ${UPDATE}`]: () => ({
            version: 1,
            token: "lease",
            tokenExpiration: Math.floor(Date.now() / 1000) + 3600,
        }),
        [`PATCH ${UPDATE}/checkpoint`]: ({ version, deployment }, project, stack) => {
            this.stacks.get(`${project}/${stack}`).state = { version, deployment };
            return {};
        },
        [`GET ${STACK}/updates`]: () => ({ updates: [] }),
        [`POST ${UPDATE}/renew_lease`]: () => ({ token: "lease" }),
        [`POST ${UPDATE}/(?:events/batch|complete)`]: () => ({}),
    };

    #list({ organization = ORG, project, tagName, tagValue, continuationToken = 0 }) {
        const all = [...this.stacks].flatMap(([name, { tags = {} }]) => {
            const [projectName, stackName] = name.split("/");
            const isTagged = !tagName || (tagValue ? tags[tagName] === tagValue : tagName in tags);
            const isWanted = organization === ORG && (project ?? projectName) === projectName && isTagged;
            return isWanted ? { orgName: ORG, projectName, stackName } : [];
        });
        const end = Number(continuationToken) + PAGE;
        return { stacks: all.slice(end - PAGE, end), continuationToken: end < all.length ? `${end}` : undefined };
    }

    #update(tag, fields) {
        if (!this.packs.has(tag)) return undefined;
        Object.assign(this.packs.get(tag), fields);
        return {};
    }

    async #serve(request, response) {
        const received = await buffer(request);
        const bytes = request.headers["content-encoding"] === "gzip" ? gunzipSync(received) : received;
        const { pathname, searchParams } = new URL(request.url, this.url);
        const sent = request.method === "PUT" || bytes.length === 0 ? bytes : JSON.parse(bytes);
        const body = request.method === "GET" ? Object.fromEntries(searchParams) : sent;
        const line = `${request.method} ${pathname}`;
        this.requests.push(line);
        const code = this.refusals.get(line)?.shift();
        if (code) return response.writeHead(code).end(JSON.stringify({ code, message: http.STATUS_CODES[code] }));
        let reply;
        for (const [route, handler] of Object.entries(this.#routes)) {
            const match = new RegExp(`^${route}$`).exec(line);
            if (match) reply = handler(body, ...match.slice(1));
        }
        response.statusCode = reply ? 200 : 404;
        response.end(Buffer.isBuffer(reply) ? reply : JSON.stringify(reply ?? { code: 404, message: line }));
    }
}

module.exports = { CloudMock, ORG };
