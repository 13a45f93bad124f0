const assert = require("node:assert/strict");
const { measureReferences } = require("../../../../dist/tools/generate/provider/references");
const { fakeProvider } = require("../../../support/fake-provider");

describe("measuring the spellings of a reference", () => {
    it("records a prefix only where it draws an error that the plain spelling does not", async () => {
        const { schema } = fakeProvider({
            topic: {},
            bucket: {},
            network: {},
            instance: {},
            title: {},
            sink: { fields: { path: {} } },
        });
        const validate = async (_, { topic, network, sink }) =>
            [
                "A required input is missing",
                topic?.startsWith("//pubsub.") && "No",
                network && "Never",
                sink[0]?.path[0] === "/" && "No",
            ].filter(Boolean);
        const instances = ["compute", "redis", "spanner", "looker"].map((service) => `${service}_instance`);
        const types = ["pubsub_topic", "pubsub_lite_topic", "storage_bucket", "compute_network", ...instances];
        assert.deepEqual(
            await measureReferences(
                { validate },
                "google_thing",
                schema,
                types.map((type) => `google_${type}`),
            ),
            {
                topic: { rejectedPrefixes: ["//pubsub.googleapis.com/"] },
                bucket: { rejectedPrefixes: [] },
                network: { rejectedPrefixes: [] },
                "sink.path": { rejectedPrefixes: ["/"] },
            },
        );
    });
});
