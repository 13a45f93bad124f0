const assert = require("node:assert/strict");
const { StoredDataset } = require("../../dist/src/dataset/dataset");

describe("a stored table", () => {
    for (const source of ["sdk", "typings", "provider", "plugin"]) {
        it(`reads each resource of data/${source} by its lines as JSON reads the whole file`, () => {
            const table = new StoredDataset()[source];
            const services = Object.keys(table.index.services);
            assert.ok(services.length > 0);
            for (const service of services) {
                const byLines = table
                    .resourcesIn(service)
                    .map((name) => [name, Object.fromEntries(table.history(name))]);
                assert.equal(JSON.stringify(Object.fromEntries(byLines)), JSON.stringify(table.service(service)));
            }
        });
    }
});
