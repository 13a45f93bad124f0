// Outputs that change, on resources that others depend on. State does not say which output is read.
import { outputFinding } from "../../../rules/classify";
import type { Upgrade } from "../../compare/comparison";
import { Comparison } from "../../compare/comparison";
import { outputChanges } from "../../compare/output-changes";
import type { Table } from "../../dataset/table";
import type { SdkState } from "../../model/facts";
import type { OutputFinding } from "../../model/finding";
import { accepts } from "../../model/input-types";
import { fieldOf } from "../../model/values";

export function outputFindingsFor(sdk: Table<SdkState>, upgrade: Upgrade): OutputFinding[] {
    // An output that only narrows still gives every reader a value that it can take.
    return outputChanges(new Comparison(sdk, upgrade))
        .filter(({ before, after }) => !(before && after && accepts(before, after)))
        .map((change) => outputFinding(upgrade.resource, change));
}

/** Nothing can read what lies inside a block that state shows to be empty. */
export function isReadable({ output: { path } }: OutputFinding, outputs: unknown): boolean {
    const block = path.includes(".") ? fieldOf(outputs, path.slice(0, path.indexOf("."))) : undefined;
    return block !== null && !(Array.isArray(block) && block.length === 0);
}
