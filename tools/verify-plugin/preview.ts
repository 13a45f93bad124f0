// What a preview would say of one saved resource whose program has not changed.
import type { Fields } from "../../src/model/values";
import type { Failure, Plan, Plugin, Saved } from "../../src/plugin/plugin";
import { PluginFault } from "../../src/plugin/process";
import { HiddenValue, inPlainText, withoutDefaults } from "../../src/plugin/wire";

export type Preview =
    | Plan
    | { kind: "refused"; failures: Failure[] }
    /** `detail` is the plugin's own text, which can quote values. */
    | { kind: "inconclusive"; cause: "hidden-value" | PluginFault["kind"]; detail: string };

/** Makes the engine's two calls. `program` stands for edited code; by default the code is as it was. */
export async function replay(plugin: Pick<Plugin, "check" | "diff">, saved: Saved, program?: Fields): Promise<Preview> {
    const { urn, id, ignoreChanges } = saved;
    try {
        const oldInputs = inPlainText(saved.inputs);
        const outputs = inPlainText(saved.outputs);
        const { inputs, failures } = await plugin.check(urn, oldInputs, program ?? withoutDefaults(oldInputs));
        if (failures.length > 0) return { kind: "refused", failures };
        return await plugin.diff({ urn, id, outputs, oldInputs, newInputs: inputs, ignoreChanges });
    } catch (error) {
        if (error instanceof HiddenValue) return { kind: "inconclusive", cause: "hidden-value", detail: "" };
        if (error instanceof PluginFault) return { kind: "inconclusive", cause: error.kind, detail: error.detail };
        throw error;
    }
}
