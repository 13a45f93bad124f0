// The values that plans are made with. They depend on the input alone, so every release is asked the same question.
import type { Scalar } from "../../../src/model/facts";
import type { Field, ResourceSchema } from "./schema";
import { buildConfig, type Values, withAncestors } from "./values";

/** Part of every made-up name, so that a planned value derived from one is not taken for a default. */
export const MARKER = "zzprobe";

type Pair = [first: Scalar, second: Scalar];

/** For inputs that a provider parses while it plans. The pattern is tested on `<type>.<path>`. */
const PARSED: [RegExp, Pair][] = [
    [/^google_bigtable_table\.(column_family\.type|row_key_schema)$/, ['{"int64Type":{}}', '{"stringType":{}}']],
    [/^google_cloudbuild_trigger\.build\.timeout$/, ["100s", "200s"]],
    [/^google_cloudbuild_trigger\.build\.step\.timeout$/, ["1s", "2s"]],
    [/^google_compute_router\.bgp\.advertise_mode$/, ["DEFAULT", "CUSTOM"]],
    [
        /_instance_template\.disk\.source_image$/,
        [`projects/${MARKER}/global/images/a`, `projects/${MARKER}/global/images/b`],
    ],
    [/^google_container_cluster\..*\.upgrade_settings\.strategy$/, ["BLUE_GREEN", "SURGE"]],
    [/^google_datastream_stream\.desired_state$/, ["NOT_STARTED", "RUNNING"]],
    [/^google_privateca_certificate_authority\.desired_state$/, ["STAGED", "ENABLED"]],
    [/^google_sql_database_instance\.database_version$/, ["POSTGRES_14", "POSTGRES_15"]],
];

/** Optional inputs that must be set wherever their parent is, or the provider refuses to plan or crashes. */
const NEEDED = [
    /^google_bigtable_instance\.cluster$/,
    /^google_cloud_run_domain_mapping\.metadata$/,
    /^google_compute_firewall\.source_ranges$/,
    /^google_dns_managed_zone\.forwarding_config\.target_name_servers\.ipv4_address$/,
    /\.guest_accelerator\.count$/,
];

function isNeeded(type: string, { path, required }: Field): boolean {
    return required ?? NEEDED.some((pattern) => pattern.test(`${type}.${path}`));
}

function pairOf(type: string, field: Field): Pair {
    if (field.type === "bool") return [false, true];
    if (field.type === "number") return [1, 2];
    const place = `${type}.${field.path}`;
    return PARSED.find(([pattern]) => pattern.test(place))?.[1] ?? [`${MARKER}-a`, `${MARKER}-b`];
}

/** The least that plans, plus `paths`. Inputs that `isEdited` picks have their second value. */
export function sampleConfig(
    type: string,
    schema: ResourceSchema,
    paths: Iterable<string>,
    isEdited: (field: Field) => boolean = () => false,
): Values {
    const wanted = withAncestors(paths);
    return buildConfig(
        schema.fields,
        (field) => wanted.has(field.path) || isNeeded(type, field),
        (field) => [pairOf(type, field)[isEdited(field) ? 1 : 0]],
    );
}
