const assert = require("node:assert/strict");
const { AnalyzeRequest, AnalyzerProviderResource } = require("@pulumi/pulumi/proto/analyzer_pb");
const fc = require("fast-check");
const { Struct } = require("google-protobuf/google/protobuf/struct_pb");
const { LIMITS } = require("../../dist/src/model/limits");
const { decode, keepPropertiesAsBytes } = require("../../dist/src/pack/properties");

// The library's own maps cannot hold the key `__proto__`, so it has a test of its own.
const anyFields = fc
    .dictionary(fc.string({ unit: "grapheme" }), fc.jsonValue({ maxDepth: 4, stringUnit: "grapheme" }))
    .filter((fields) => !JSON.stringify(fields).includes("__proto__"));

const plain = (value) => JSON.parse(JSON.stringify(value));

describe("a resource's properties", () => {
    const original = AnalyzeRequest.deserializeBinaryFromReader;
    before(keepPropertiesAsBytes);
    after(() => {
        AnalyzeRequest.deserializeBinaryFromReader = original;
    });

    function received(inputs, config = {}) {
        const request = new AnalyzeRequest()
            .setUrn("urn::one")
            .setProperties(Struct.fromJavaScript(inputs))
            .setProvider(new AnalyzerProviderResource().setName("gcp").setProperties(Struct.fromJavaScript(config)));
        return AnalyzeRequest.deserializeBinary(request.serializeBinary());
    }

    it("arrive as they were sent, beside the rest of the request", () => {
        const survives = (inputs, config) => {
            const request = received(inputs, config);
            assert.equal(request.getProperties().getFieldsMap().getLength(), 0);
            assert.deepEqual(plain(decode(request.getProperties())), plain(inputs));
            assert.deepEqual(plain(decode(request.getProvider().getProperties())), plain(config));
            assert.deepEqual([request.getUrn(), request.getProvider().getName()], ["urn::one", "gcp"]);
        };
        fc.assert(fc.property(anyFields, anyFields, survives), { seed: 13, numRuns: 200 });
    });

    it("read the same from a message that the library filled", () => {
        const survives = (inputs) => assert.deepEqual(plain(decode(Struct.fromJavaScript(inputs))), plain(inputs));
        fc.assert(fc.property(anyFields, survives), { seed: 13, numRuns: 200 });
    });

    it("take __proto__ as an ordinary key", () => {
        const sent = new AnalyzeRequest().setProperties(Struct.fromJavaScript({ labels: { xxprotoxx: { a: 1 } } }));
        const bytes = Buffer.from(sent.serializeBinary());
        bytes.write("__proto__", bytes.indexOf("xxprotoxx"));
        const { labels } = decode(AnalyzeRequest.deserializeBinary(new Uint8Array(bytes)).getProperties());
        assert.deepEqual([JSON.stringify(labels), labels.a], ['{"__proto__":{"a":1}}', undefined]);
    });

    it("keep what follows a value nested past the limit", () => {
        const nested = (depth, core) => `${"[".repeat(depth)}${core}${"]".repeat(depth)}`;
        const request = received({ a: JSON.parse(nested(LIMITS.nesting + 20, '"deep"')), b: [0, "", false] });
        assert.equal(
            JSON.stringify(decode(request.getProperties())),
            `{"a":${nested(LIMITS.nesting, "null")},"b":[0,"",false]}`,
        );
    });
});
