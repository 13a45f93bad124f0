// What particular APIs add to a resource, and without which its Create crashes or waits.
import { type Fields, isFields } from "../../src/model/values";
import { CONFIG, MARKER } from "./samples";

const GROUP_STATUS = { isStable: true, versionTarget: { isReached: true }, stateful: { perInstanceConfigs: {} } };
const GROUP = { status: { ...GROUP_STATUS, allInstancesConfig: {} }, currentActions: {} };

/** Only for those of the blocks that were sent. */
function within(sent: Fields, blocks: string[], added: Fields): Fields {
    return Object.fromEntries(blocks.filter((key) => key in sent).map((key) => [key, added]));
}

/** The pattern is tested on the URL of a request. */
const SERVER_FIELDS: [RegExp, Fields | ((sent: Fields) => Fields)][] = [
    [/\/regions\/.*\/instanceGroupManagers\//, { ...GROUP, distributionPolicy: { targetShape: "EVEN" } }],
    [/\/instanceGroupManagers\//, GROUP],
    [/(datastream.*\/privateConnections|\/agentPools)\//, { state: "CREATED" }],
    [/\/\/iam\..*\/serviceAccounts\/[^/]+$/, { projectId: CONFIG.project }],
    [
        /cloudscheduler.*\/jobs\//,
        (sent) => ({ state: "ENABLED", ...within(sent, ["httpTarget", "appEngineHttpTarget"], { headers: {} }) }),
    ],
    [/dataproc\..*\/clusters\//, (sent) => within(sent, ["config"], { softwareConfig: {} })],
    [/serviceusage.*:enable$/, { name: `projects/1/services/${MARKER}.googleapis.com` }],
    // These Creates also read another resource, and the fake API holds one object for both.
    [/\/\/dns\..*\/changes\//, ({ additions }) => ({ status: "done", rrsets: additions })],
    [/sqladmin.*\/users\//, { settings: { activationPolicy: "ALWAYS" } }],
    [/servicenetworking.*\/connections\//, { projectNumber: "1" }],
    [/(notebooks|connectors)\..*\/(instances|connections)\//, { state: "ACTIVE", status: { state: "ACTIVE" } }],
    [
        /serving\.knative\.dev/,
        {
            status: { observedGeneration: 1, conditions: [{ type: "Ready", status: "True" }] },
            metadata: { generation: 1 },
        },
    ],
    [/cloudresourcemanager.*\/projects\/[^/]+$/, { lifecycleState: "ACTIVE", projectNumber: "1" }],
    [/compute.*\/instances\//, { status: "RUNNING", zone: CONFIG.zone, scheduling: {}, tags: {}, metadata: {} }],
    [
        /secretmanager.*\/locations\/.*(\/versions\/|:addVersion)/,
        { name: `projects/1/locations/${CONFIG.region}/secrets/${MARKER}/versions/1`, state: "ENABLED" },
    ],
    [
        /secretmanager.*(\/versions\/|:addVersion)/,
        { name: `projects/1/secrets/${MARKER}/versions/1`, state: "ENABLED" },
    ],
];

/** Blocks are merged one level deep. */
export function withServerFields(object: Fields, { origin, pathname }: URL): Fields {
    const added = SERVER_FIELDS.find(([pattern]) => pattern.test(origin + pathname))?.[1] ?? {};
    const merged = Object.entries(typeof added === "function" ? added(object) : added).map(([key, value]) => [
        key,
        isFields(value) ? { ...value, ...(object[key] as Fields) } : value,
    ]);
    return { ...object, ...Object.fromEntries(merged) };
}
