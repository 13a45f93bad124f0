// Collects what data/python holds for one release.

import { InputError } from "../../../model/errors";
import type { Snapshot } from "../../../model/facts";
import { parentOf } from "../../../model/paths";
import {
    type PythonState,
    REQUIREMENTS,
    SPELLINGS,
    snakeCase,
    typePrefixOf,
    usualTypeSuffix,
} from "../../../model/program-facts";
import { type FieldSet, type SdkField, walkFields } from "../declarations";

export class PythonNames {
    private readonly types: Snapshot<PythonState> = new Map();
    private readonly spellings = new Map<string, string>();

    /** `outputEnding` is what Python puts after the name of an output's class. */
    addTypes(subject: string, sides: { inputs: FieldSet; outputs: FieldSet }, outputEnding: "" | "Result"): void {
        const names = new Map([["", typePrefixOf(subject)]]);
        const unusual = new Map<string, PythonState>();
        const visit = (ending: string, path: string, field: SdkField): void => {
            this.addSpelling(field.name, field.pythonName ?? field.name);
            if (!field.reference || names.has(path)) return;
            const name = field.reference.replace(new RegExp(`${ending}$`), "");
            names.set(path, name);
            const parent = names.get(parentOf(path)) ?? "";
            if (name === parent + usualTypeSuffix(path, field.type)) return;
            unusual.set(path, name.startsWith(parent) ? { suffix: name.slice(parent.length) } : { type: name });
        };
        walkFields(subject, sides.inputs, (path, field) => visit("Args", path, field));
        walkFields(subject, sides.outputs, (path, field) => visit(outputEnding, path, field));
        this.types.set(subject, unusual);
    }

    addSpelling(wireName: string, pythonName: string): void {
        const known = this.spellings.get(wireName) ?? pythonName;
        if (known !== pythonName) throw new InputError(`${wireName} is spelled both ${known} and ${pythonName}`);
        this.spellings.set(wireName, pythonName);
    }

    toSnapshot(metadata: string): Snapshot<PythonState> {
        const unusual = [...this.spellings].filter(([wireName, name]) => name !== snakeCase(wireName));
        return new Map([
            ...this.types,
            [SPELLINGS, new Map(unusual.map(([wireName, name]) => [wireName, { name }]))],
            [REQUIREMENTS, requirementsIn(metadata)],
        ]);
    }
}

function requirementsIn(metadata: string): Map<string, PythonState> {
    const declared = {
        python: /^Requires-Python: (.*)$/m.exec(metadata)?.[1],
        pulumi: /^Requires-Dist: pulumi\b(?![-_.])(.*)$/m.exec(metadata)?.[1],
    };
    const requirements = new Map<string, PythonState>();
    for (const [name, range] of Object.entries(declared)) {
        if (range === undefined) continue;
        const least = />= ?(\d+(?:\.\d+)*)/.exec(range)?.[1];
        if (!least) throw new InputError(`unknown syntax in METADATA: it needs ${name} ${range.trim()}`);
        requirements.set(name, { least });
    }
    return requirements;
}
