// Made-up values, best guess first. The old plugin's Check picks among them.
import { leafOf } from "../../src/model/paths";

/** Part of every made-up name. */
export const MARKER = "zzprobe";
export const CONFIG = { project: "acme-project", region: "us-central1", zone: "us-central1-a" };

const EMAIL = `${MARKER}@${CONFIG.project}.iam.gserviceaccount.com`;
const PARENT = `projects/${CONFIG.project}/locations/${CONFIG.region}`;

/** By the input's own name. */
const LIKELY: [RegExp, string][] = [
    [/^project$/, CONFIG.project],
    [/^(region|location)$/, CONFIG.region],
    [/^zone$/, CONFIG.zone],
    [/^members?$/, `serviceAccount:${EMAIL}`],
    [/^policyData$/, `{"bindings":[{"members":["serviceAccount:${EMAIL}"],"role":"roles/viewer"}]}`],
    [/^(sourceImage|image)$/, `projects/${CONFIG.project}/global/images/${MARKER}`],
    [/^secret$/, `projects/${CONFIG.project}/secrets/${MARKER}`],
    [/^keyRing(Id)?$/, `${PARENT}/keyRings/${MARKER}`],
    [/^cryptoKey(Id)?$/, `${PARENT}/keyRings/${MARKER}/cryptoKeys/${MARKER}`],
    [/^serviceAccountId$/, `projects/${CONFIG.project}/serviceAccounts/${EMAIL}`],
    [/^role$/, "roles/viewer"],
    [/^(dicom|fhir|hl7V2|consent)StoreId$/, `${CONFIG.region}/${MARKER}/${MARKER}`],
    [/^parent$/, `${PARENT}/agents/${MARKER}`],
    [/^databaseVersion$/, "POSTGRES_15"],
    [/(cidr|cidrRange|cidrBlock)s?$/i, "10.0.0.0/24"],
];

const OTHER_TEXTS = [
    MARKER,
    "{}",
    "600s",
    "10.0.0.0/24",
    "10.0.0.1",
    "2030-01-01T00:00:00Z",
    "03:00",
    "1",
    "enp6",
    EMAIL,
    `projects/${MARKER}`,
    `${PARENT}/things/${MARKER}`,
    `https://example.com/${MARKER}/`,
    `gs://${MARKER}/`,
    `${MARKER}.example.com`,
    `${MARKER}.example.com.`,
    `projects/${CONFIG.project}/global/networks/${MARKER}`,
];

/** Optional inputs that Create needs wherever their parent is, though Check does not. */
const NEEDED: [RegExp, string[]][] = [
    [/^bigtable\.Instance$/, ["clusters"]],
    [/^cloudfunctions\.Function$/, ["sourceArchiveBucket", "sourceArchiveObject", "triggerHttp"]],
    [/^cloudrun\.DomainMapping$/, ["metadata"]],
    [/^compute\.Firewall$/, ["sourceTags"]],
    [/^compute\.(Region)?HealthCheck$/, ["grpcHealthCheck.port"]],
    [/^compute\.Instance$/, ["bootDisk.source", "networkInterfaces.network"]],
    [/^compute\.NodeGroup$/, ["initialSize"]],
    [/^container\.Cluster$/, ["nodePools.name"]],
    [/^dataproc\.Cluster$/, ["region"]],
    [/^diagflow\.Cx/, ["parent"]],
];

export function neededBy(resource: string): string[] {
    return NEEDED.find(([pattern]) => pattern.test(resource))?.[1] ?? [];
}

/** Values that Create needs in a particular form, though Check takes any. By resource and path. */
const FORMS: [RegExp, string][] = [
    [/^cloudbuildv2\.Repository\.parentConnection$/, `${PARENT}/connections/${MARKER}`],
    [
        /^compute\.ServiceAttachment\.targetService$/,
        `projects/${CONFIG.project}/regions/${CONFIG.region}/forwardingRules/${MARKER}`,
    ],
    [/^healthcare\.DatasetIam\w+\.datasetId$/, `${CONFIG.region}/${MARKER}`],
    [/^logging\.(LinkedDataset|LogView)\.bucket$/, `${PARENT}/buckets/${MARKER}`],
    [/^parametermanager\.RegionalParameterVersion\.parameter$/, `${PARENT}/parameters/${MARKER}`],
    [/^projects\.Service\.service$/, `${MARKER}.googleapis.com`],
    [/^secretmanager\.RegionalSecretVersion\.secret$/, `${PARENT}/secrets/${MARKER}`],
];

export function formsFor(resource: string, path: string): string[] | undefined {
    const form = FORMS.find(([pattern]) => pattern.test(`${resource}.${path}`))?.[1];
    return form ? [form] : undefined;
}

/** For a plain input of this type, or for one item of it. An asset has none. */
export function samplesFor(path: string, type: string): unknown[] {
    if (/asset|archive/.test(type)) return [];
    if (type.includes("bool")) return [true];
    if (/int|number/.test(type)) return [1, 10, 600, 100_000, 0.5];
    const likely = LIKELY.find(([pattern]) => pattern.test(leafOf(path)))?.[1];
    return likely ? [likely, ...OTHER_TEXTS] : OTHER_TEXTS;
}
