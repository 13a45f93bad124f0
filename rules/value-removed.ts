import { listOf } from "../src/model/collections";
import type { Scalar } from "../src/model/facts";
import { someMember } from "../src/model/resource-inputs";
import { and } from "../src/model/truth";
import { notedEdit } from "./edits";
import { checkPreview, listed, REJECTED } from "./phrases";
import type { Rule } from "./rule";

const MOST_VALUES_SHOWN = 12;

export const valueRemoved: Rule<"value-removed"> = {
    policy: "breaking-change",
    action: () => "fix",
    affects(site, inputs, { before, after }) {
        // Some validators ignore case, and the measurement cannot tell which.
        const among = (values: unknown, value: unknown): boolean =>
            listOf(values).some((other) => String(other).toLowerCase() === String(value).toLowerCase());
        const isLost = (value: unknown): boolean =>
            ["string", "number"].includes(typeof value) &&
            value !== "" &&
            !among(after, value) &&
            (!before || among(before, value));
        return and(inputs.isSetByUser(site), someMember(site.value, isLost));
    },
    describe(change) {
        // Naming the values that go would give the user's away.
        const values = listOf(change.after ?? []).filter((value) => value !== "");
        const isShown = values.length > 0 && values.length <= MOST_VALUES_SHOWN;
        return {
            change: "{place} has a value that is no longer accepted from {release}.",
            effect: REJECTED,
            fix: `Use ${isShown ? quoted(values, "or") : "a value that the target documents"}. ${checkPreview(change)}`,
        };
    },
    fix: (change, site) =>
        notedEdit(change, site) ?? { leave: "each value that is still accepted means something else" },
    predicate({ before, after }) {
        const lost = listOf(before ?? []).filter((value) => !listOf(after ?? []).includes(value));
        return lost.length > 0 ? `stops accepting ${quoted(lost, "and")}` : "is limited to a list of values";
    },
    contrast: ({ before, after }) => (after ? [accepted(before), accepted(after)] : ["accepted", "rejected"]),
};

function quoted(values: Scalar[], conjunction: "and" | "or"): string {
    const texts = values.map((value) => JSON.stringify(value));
    return listed(texts, conjunction);
}

function accepted(values: Scalar[] | null | undefined): string {
    return values ? `accepts ${JSON.stringify(values)}` : "accepts any value";
}
