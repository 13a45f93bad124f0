// The guards on an edit's value, with made-up facts about the provider.
const assert = require("node:assert/strict");
const { misfitOf, rivalsOf, whyDestructive, whyNotPinned, whyReplacing } = require("../../dist/src/fix/guards");

const set = (value) => [{ kind: "set", value }];
const contextOf = (measured, earlier = []) => ({
    dataset: { provider: { state: () => measured }, sdk: { versions: [] } },
    changesOf: () => earlier,
});

describe("the guards on an edit's value", () => {
    it("refuse another value for an input that forces replacement, today or on the target", () => {
        const today = { remedy: { editReplaces: true } };
        assert.ok(whyReplacing(today, set(2), 1, contextOf({})));
        assert.ok(whyReplacing({}, set(2), 1, contextOf({ replaces: true })));
        assert.equal(whyReplacing({}, set(2), 1, contextOf({})), undefined);
        assert.equal(whyReplacing(today, set("1"), 1, contextOf({})), undefined);
        assert.equal(whyReplacing(today, [{ kind: "unwrap" }], [{}], contextOf({})), undefined);
    });

    it("refuse only the values that let a delete destroy more", () => {
        const safe = {
            deletionPolicy: ["ABANDON", "DELETE"],
            disableOnDestroy: [false, true],
            deleteContentsOnDestroy: [false, true],
            deletionProtection: [true, false],
        };
        for (const [name, values] of Object.entries(safe))
            assert.deepEqual(
                values.map((value) => !!whyDestructive(name, set(value), undefined)),
                [false, true],
                name,
            );
    });

    it("know the inputs that conflict with one", () => {
        for (const rules of [{ conflictsWith: ["b"] }, { exactlyOneOf: ["a", "b"] }])
            assert.deepEqual([...new Set(rivalsOf("r", "a", contextOf({ rules })))], ["b"]);
    });

    it("refuse a pin unless every stack is sure to have that value", () => {
        const change = { kind: "default-changed", path: "a", before: 1 };
        const why = (saved, measured, earlier) =>
            whyNotPinned(change, saved, contextOf(measured, earlier))?.reason ?? "pinned";
        assert.equal(
            why([1, null, undefined], { computed: true, default: 1 }, [
                { ...change, before: null },
                { ...change, kind: "type-changed", before: "int" },
            ]),
            "pinned",
        );
        assert.match(why([1, 2]), /another value/);
        assert.match(why([], { computed: true }), /API chose/);
        assert.match(why([], {}, [{ ...change, before: 0 }]), /earlier default/);
    });

    it("find the first path that does not fit the target", () => {
        const paths = new Map(
            Object.entries({ a: { input: "list<object>" }, "a.b": { input: "int" }, "a.c": { input: "any" } }),
        );
        const misfits = [[{ b: 1, c: "x" }], [{ b: "1" }], { b: 1 }, [1], [{ z: 1 }]].map((value) =>
            misfitOf(value, "a", paths),
        );
        assert.deepEqual(misfits, [undefined, "a.b", "a", "a", "a.z"]);
    });
});
