// What particular APIs add to a resource, and without which its Create crashes or waits.
import type { Fields } from "../../src/model/values";
import { CONFIG, MARKER } from "./samples";

const GROUP_STATUS = { isStable: true, versionTarget: { isReached: true }, stateful: { perInstanceConfigs: {} } };

/** The pattern is tested on the URL of a request. */
const SERVER_FIELDS: [RegExp, Fields][] = [
    [/\/instanceGroupManagers\//, { status: { ...GROUP_STATUS, allInstancesConfig: {} }, currentActions: {} }],
    [/(datastream.*\/privateConnections|\/agentPools)\//, { state: "CREATED" }],
    [/\/\/iam\..*\/serviceAccounts\/[^/]+$/, { projectId: CONFIG.project }],
    [/cloudscheduler.*\/jobs\//, { state: "ENABLED" }],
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
        /secretmanager.*(\/versions\/|:addVersion)/,
        { name: `projects/1/secrets/${MARKER}/versions/1`, state: "ENABLED" },
    ],
];

/** Blocks are merged one level deep. */
export function withServerFields(object: Fields, { origin, pathname }: URL): Fields {
    const added = SERVER_FIELDS.find(([pattern]) => pattern.test(origin + pathname))?.[1] ?? {};
    const merged = Object.entries(added).map(([key, value]) => [
        key,
        typeof value === "object" ? { ...value, ...(object[key] as Fields) } : value,
    ]);
    return { ...object, ...Object.fromEntries(merged) };
}
