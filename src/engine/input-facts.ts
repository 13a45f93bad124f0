import type { Dataset } from "../dataset/dataset";
import type { Change, ChangeOf } from "../model/change";
import { memoized } from "../model/collections";
import type { InputFacts } from "../model/resource-inputs";
import { isBefore } from "../model/versions";

/** Looks each path up on first use and keeps only that, because most are never asked about. */
export class DatasetFacts implements InputFacts {
    private readonly lookUp = memoized((path: string) => ({
        sdk: this.dataset.sdk.state(this.resource, path, this.version),
        measured: this.dataset.provider.state(this.resource, path, this.version),
    }));

    constructor(
        private readonly dataset: Dataset,
        private readonly resource: string,
        readonly version: string,
        private readonly changes: Change[],
        private readonly isBump = false,
    ) {}

    typeOf(path: string): string | undefined {
        return this.lookUp(path).sdk?.input;
    }

    isMap(path: string): boolean {
        return !!this.typeOf(path)?.startsWith("map<");
    }

    /** Where the default is not known, any plain value could be it. A bump takes it as typed, or the guard would pass it. */
    couldFillIn(path: string, value: unknown): boolean {
        if (typeof value === "object" || typeof value === "symbol") return false;
        const { sdk, measured } = this.lookUp(path);
        if (sdk?.required || (this.isBump && !sdk?.input)) return false;
        const change = this.changes.find(
            (candidate): candidate is ChangeOf<"default-changed"> =>
                candidate.kind === "default-changed" && candidate.path === path,
        );
        const noted = change && (isBefore(this.version, change.release) ? change.before : change.after);
        // Pulumi makes up a missing name, which the Terraform provider knows nothing of.
        const known = path === "name" ? undefined : noted !== undefined ? noted : measured?.default;
        // The bridge gives a deprecated input no default.
        return known === undefined ? !sdk?.deprecated && !this.isBump : known === value;
    }
}
