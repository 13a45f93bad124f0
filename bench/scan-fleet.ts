// Stack exports as a platform team has them: mixed types and versions, with outputs, defaults and dependencies.
import { type Fields, isFields } from "../src/model/values";

const VERSIONS = ["6.67.0", "7.38.0", "8.20.0", "8.41.1"];
const API = "https://www.googleapis.com/compute/v1/projects/acme-prod";
const region = "europe-west1";
const labels = { team: "payments", environment: "production" };

/** Module and class, what the program wrote, and what the provider filled in. */
const TYPES: [name: string, typed: Fields, defaults: Fields][] = [
    [
        "storage.Bucket",
        {
            location: "EU",
            labels,
            versioning: { enabled: true },
            lifecycleRules: [{ action: { type: "Delete" }, condition: { age: 30 } }],
        },
        { storageClass: "STANDARD", forceDestroy: false },
    ],
    [
        "storage.BucketIAMMember",
        { bucket: "assets", role: "roles/storage.objectViewer", member: "group:readers@example.com" },
        {},
    ],
    [
        "projects.IAMMember",
        { project: "acme-prod", role: "roles/logging.logWriter", member: "serviceAccount:app@example.com" },
        {},
    ],
    ["projects.Service", { service: "run.googleapis.com" }, { disableOnDestroy: true }],
    ["compute.Network", { autoCreateSubnetworks: false }, { deleteDefaultRoutesOnCreate: false }],
    [
        "compute.Subnetwork",
        {
            region,
            network: `${API}/global/networks/main`,
            ipCidrRange: "10.0.0.0/20",
            secondaryIpRanges: [{ rangeName: "pods", ipCidrRange: "10.4.0.0/14" }],
        },
        {},
    ],
    [
        "compute.Firewall",
        { network: "main", sourceRanges: ["10.0.0.0/8"], allows: [{ protocol: "tcp", ports: ["80", "443"] }] },
        { priority: 1000 },
    ],
    ["compute.Disk", { zone: `${region}-b`, size: 100, labels }, { type: "pd-standard" }],
    [
        "compute.Instance",
        {
            machineType: "e2-standard-4",
            labels,
            bootDisk: { initializeParams: { image: "debian-cloud/debian-12" } },
            networkInterfaces: [{ subnetwork: "apps", accessConfigs: [{}] }],
        },
        { canIpForward: false, deletionProtection: false },
    ],
    [
        "compute.RegionBackendService",
        {
            region,
            healthChecks: `${API}/global/healthChecks/http`,
            backends: [{ group: `${API}/instanceGroups/a` }, { group: `${API}/instanceGroups/b` }],
        },
        { connectionDrainingTimeoutSec: 0, loadBalancingScheme: "INTERNAL" },
    ],
    [
        "container.Cluster",
        {
            location: region,
            initialNodeCount: 1,
            removeDefaultNodePool: true,
            resourceLabels: labels,
            releaseChannel: { channel: "REGULAR" },
            privateClusterConfig: { enablePrivateNodes: true },
        },
        { enableShieldedNodes: true },
    ],
    [
        "container.NodePool",
        {
            cluster: "main",
            autoscaling: { minNodeCount: 1, maxNodeCount: 9 },
            nodeConfig: { machineType: "e2-standard-8", labels },
        },
        {},
    ],
    [
        "sql.DatabaseInstance",
        {
            region,
            databaseVersion: "POSTGRES_15",
            settings: {
                tier: "db-custom-2-7680",
                ipConfiguration: { requireSsl: true },
                backupConfiguration: { enabled: true },
            },
        },
        { deletionProtection: true },
    ],
    [
        "cloudrunv2.Service",
        {
            location: region,
            labels,
            template: {
                containers: [
                    {
                        image: "example.com/app:1",
                        envs: [
                            { name: "MODE", value: "live" },
                            { name: "REGION", value: region },
                        ],
                    },
                ],
            },
        },
        {},
    ],
    ["pubsub.Topic", { labels }, {}],
    [
        "pubsub.Subscription",
        { topic: "events", ackDeadlineSeconds: 20, retryPolicy: { minimumBackoff: "10s" } },
        { messageRetentionDuration: "604800s" },
    ],
    [
        "secretmanager.Secret",
        { secretId: "token", replication: { userManaged: { replicas: [{ location: region }] } } },
        {},
    ],
    ["bigquery.Dataset", { datasetId: "events", location: "EU", labels }, { deleteContentsOnDestroy: false }],
    ["dns.RecordSet", { managedZone: "public", type: "A", ttl: 300, rrdatas: ["192.0.2.1"] }, {}],
    [
        "logging.ProjectSink",
        { destination: "storage.googleapis.com/logs", filter: "severity>=ERROR" },
        { uniqueWriterIdentity: false },
    ],
];

export function stackExport(index: number, size: number): Fields {
    const version = VERSIONS[index % VERSIONS.length] ?? "";
    const urnOf = (type: string, name: string): string => `urn:pulumi:prod::service-${index}::${type}::${name}`;
    const times = { created: "2025-03-01T10:00:00.000000000Z", modified: "2025-09-01T10:00:00.000000000Z" };
    const root = { urn: urnOf("pulumi:pulumi:Stack", "root"), custom: false, type: "pulumi:pulumi:Stack", ...times };
    const provider = {
        urn: urnOf("pulumi:providers:gcp", `default_${version.replaceAll(".", "_")}`),
        custom: true,
        id: "50477eee-9a99-43b6-a03a-08a2bef2d351",
        type: "pulumi:providers:gcp",
        inputs: { project: "acme-prod", region, version },
    };
    const resources: Fields[] = [root, provider];
    for (let number = 0; number < size; number++) {
        const [typeName = "", typed = {}, defaults = {}] = TYPES[number % TYPES.length] ?? [];
        const [module, kind = ""] = typeName.split(".");
        const type = `gcp:${module}/${kind.charAt(0).toLowerCase()}${kind.slice(1)}:${kind}`;
        const name = `${kind.toLowerCase()}-${index}-${number}`;
        const needed = number % 2 === 1 ? [resources.at(-1)?.urn] : [];
        resources.push({
            urn: urnOf(type, name),
            custom: true,
            id: `projects/acme-prod/${module}/${name}`,
            type,
            inputs: {
                ...(withDefaultLists(typed) as Fields),
                ...defaults,
                name,
                __defaults: [...Object.keys(defaults), "name"],
            },
            outputs: {
                __meta: '{"e2bfb730-ecaa-11e6-8f88-34363bc7c4c0":{"create":1200000000000,"delete":1200000000000}}',
                ...typed,
                ...defaults,
                creationTimestamp: times.created,
                description: "",
                effectiveLabels: labels,
                id: `projects/acme-prod/${module}/${name}`,
                name,
                project: "acme-prod",
                selfLink: `${API}/${module}/${name}`,
            },
            parent: root.urn,
            dependencies: needed,
            provider: `${provider.urn}::${provider.id}`,
            propertyDependencies: Object.fromEntries(
                Object.keys(typed).map((key, at) => [key, at === 0 ? needed : []]),
            ),
            ...times,
            sourcePosition: `project:///${module}.ts#${number + 1},1`,
        });
    }
    return { version: 3, deployment: { manifest: { time: times.modified, version: "v3.125.0" }, resources } };
}

function withDefaultLists(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(withDefaultLists);
    if (!isFields(value)) return value;
    return {
        __defaults: [],
        ...Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withDefaultLists(child)])),
    };
}
