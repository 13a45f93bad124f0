import { existsSync } from "node:fs";
import path from "node:path";
import { remembered } from "../model/collections";
import type { SdkState } from "../model/facts";
import { serviceOf } from "../model/names";
import { isFunctionName, type PythonState } from "../model/program-facts";
import { crosses, isBefore, type Versions } from "../model/versions";
import { StoredTable } from "./stored-table";
import type { Table } from "./table";

const UNCHECKED_WITHOUT = {
    functions: "functions, their arguments and their results",
    python: "class names and the least versions of Python and `pulumi`",
};

/** A dataset that was stored by an earlier release can lack both. */
export interface OptionalTables {
    functions: Table<SdkState> | undefined;
    python: Table<PythonState> | undefined;
}

export function openOptionalTables(dir: string): OptionalTables {
    const open = <State>(name: string): Table<State> | undefined =>
        existsSync(path.join(dir, name)) ? new StoredTable(path.join(dir, name)) : undefined;
    return { functions: open("functions"), python: open("python") };
}

/** Looks up a subject, which is a resource or a function, in whichever table holds it. */
export class ProgramTables implements OptionalTables {
    readonly functions: OptionalTables["functions"];
    readonly python: OptionalTables["python"];
    private readonly modules = new Map<string, string[]>();

    constructor(
        readonly sdk: Table<SdkState>,
        { functions, python }: OptionalTables,
    ) {
        this.functions = functions;
        this.python = python;
    }

    /** A warning for each optional table that is missing, or ends before the target `to`. */
    gaps(to: string): string[] {
        const needed = this.sdk.enclosing(to) ?? to;
        return (["functions", "python"] as const).flatMap((name) => {
            const covered = this[name]?.floor(needed);
            if (covered && !isBefore(covered, needed)) return [];
            const [lacks, when] = covered ? [`does not cover ${needed}`, ` after ${covered}`] : ["is missing", ""];
            return `data/${name} ${lacks}, so changes${when} to ${UNCHECKED_WITHOUT[name]} are not checked. Update this package, or refresh its data.`;
        });
    }

    tableOf(subject: string): Table<SdkState> | undefined {
        return isFunctionName(subject) ? this.functions : this.sdk;
    }

    /** A version from before the dataset is taken for its first release. */
    state(subject: string, key: string, version: string): SdkState | undefined {
        return this.tableOf(subject)?.state(subject, key, this.covered(version));
    }

    pathsOf(subject: string, version: string): Map<string, SdkState> {
        return (
            (this.exists(subject, version) && this.tableOf(subject)?.at(subject, this.covered(version))) || new Map()
        );
    }

    exists(subject: string, version: string): boolean {
        return !!this.state(subject, "", version)?.token;
    }

    /** Whether the upgrade changes any existing path of the subject, or the name of any of its types. */
    changesIn(subject: string, { from, to }: Versions): boolean {
        return [this.tableOf(subject), this.python].some((table) =>
            [...(table?.history(subject)?.values() ?? [])].some((timeline) =>
                timeline.some(([release], index) => (index > 0 || table === this.python) && crosses(from, to, release)),
            ),
        );
    }

    pythonState(entry: string, key: string, version: string): PythonState | undefined {
        return this.python?.state(entry, key, this.covered(version));
    }

    /** The resources and functions that a module has had in any release. */
    subjectsIn(module: string): string[] {
        return remembered(this.modules, serviceOf(module), (service) =>
            [this.sdk, this.functions].flatMap((table) => table?.resourcesIn(service) ?? []),
        );
    }

    private covered(version: string): string {
        const [first = version] = this.sdk.versions;
        return isBefore(version, first) ? first : version;
    }
}
