// A small web shop on Cloud Run, written for @pulumi/gcp 8.41.1.
import * as gcp from "@pulumi/gcp";

const region = "europe-west1";

const runApi = new gcp.projects.Service("run-api", { service: "run.googleapis.com" });

const network = new gcp.compute.Network("vpc", { autoCreateSubnetworks: false });

const subnet = new gcp.compute.Subnetwork("apps", {
    region,
    network: network.id,
    ipCidrRange: "10.10.0.0/20",
    enableFlowLogs: true,
});

const images = new gcp.artifactregistry.Repository("images", {
    location: region,
    repositoryId: "images",
    format: "DOCKER",
    mode: "REMOTE_REPOSITORY",
    remoteRepositoryConfig: { dockerRepository: {} },
});

const invoices = new gcp.storage.Bucket("invoices", {
    location: "EU",
    uniformBucketLevelAccess: true,
    retentionPolicy: { retentionPeriod: 365 * 24 * 60 * 60 },
});

new gcp.storage.Bucket("assets", { location: "EU", uniformBucketLevelAccess: true });

const orders = new gcp.pubsub.Topic("orders");

const account = new gcp.serviceaccount.Account("storefront", { accountId: "storefront" });

const storefront = new gcp.cloudrunv2.Service(
    "storefront",
    {
        location: region,
        template: {
            serviceAccount: account.email,
            vpcAccess: { networkInterfaces: [{ subnetwork: subnet.id }] },
            containers: [
                {
                    image: images.name.apply((name) => `${region}-docker.pkg.dev/shop/${name}/shop/storefront:1.4.2`),
                    envs: [
                        { name: "INVOICE_BUCKET", value: invoices.name },
                        { name: "ORDER_TOPIC", value: orders.id },
                    ],
                },
            ],
        },
    },
    { dependsOn: runApi },
);

const endpoints = new gcp.compute.RegionNetworkEndpointGroup("storefront", {
    region,
    networkEndpointType: "SERVERLESS",
    cloudRun: { service: storefront.name },
});

const backend = new gcp.compute.BackendService("storefront", {
    loadBalancingScheme: "EXTERNAL_MANAGED",
    backends: [{ group: endpoints.id }],
});

new gcp.compute.RegionNetworkEndpointGroup("payments", {
    region,
    networkEndpointType: "PRIVATE_SERVICE_CONNECT",
    pscTargetService: `projects/payments/regions/${region}/serviceAttachments/api`,
    subnetwork: subnet.id,
});

export const backendId = backend.id;
