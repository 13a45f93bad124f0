// One saved resource on one plugin: the engine's two calls, and the search for the cause of a replacement.
import { remembered } from "../model/collections";
import type { Fields } from "../model/values";
import { coversPlace } from "./places";
import type { CheckedInputs, Plan, Saved } from "./plugin";
import type { SharedPlugin } from "./shared-plugin";
import { canonicalText, inPlainText, plainValueAt } from "./wire";

/** What the engine would send to Diff for one version of the program. */
export interface Proposal {
    inputs: Fields;
    config: Fields;
    ignoreChanges: readonly string[];
}

/** `isByOption`: the plugin plans an update, which `replaceOnChanges` makes a replacement. */
export type EnginePlan = Plan & { isByOption?: true };

export interface Causes {
    places: string[];
    /** Ignoring these places keeps the resource, and ignoring fewer does not. */
    areProven: boolean;
}

/** Each suspect costs a Diff. */
const MOST_SUSPECTS = 20;

/** Makes each call once. */
export class Trial {
    private readonly answers = new Map<string, Promise<unknown>>();

    constructor(
        private readonly plugin: SharedPlugin,
        private readonly saved: Saved,
        private readonly replaceOnChanges: readonly string[] = [],
    ) {}

    /** What comes back unknown gets its saved value. */
    async check(program: Fields, config: Fields): Promise<CheckedInputs> {
        const { urn, inputs: oldInputs } = this.saved;
        const { inputs, failures } = await this.once(["check", program, config], () =>
            this.plugin.under(config, (plugin) => plugin.check(urn, oldInputs, program)),
        );
        return { inputs: inPlainText(inputs, (keys) => plainValueAt(oldInputs, keys)), failures };
    }

    async plan({ inputs, config, ignoreChanges }: Proposal): Promise<EnginePlan> {
        const { urn, id, outputs, inputs: oldInputs } = this.saved;
        const plan = await this.once(["diff", inputs, config, ignoreChanges], () =>
            this.plugin.under(config, (plugin) =>
                plugin.diff({ urn, id, outputs, oldInputs, newInputs: inputs, ignoreChanges }),
            ),
        );
        if (plan.kind !== "update") return plan;
        const paths = plan.paths.filter((path) => this.replaceOnChanges.some((option) => coversPlace(option, path)));
        return paths.length > 0 ? { kind: "replace", paths, isByOption: true } : plan;
    }

    /** Once one property forces a replacement, the plugin lists every other that a new resource would change. */
    async causesOf(proposal: Proposal, listed: string[]): Promise<Causes> {
        const isKeptIgnoring = (places: string[]): Promise<boolean> =>
            this.plan({ ...proposal, ignoreChanges: [...proposal.ignoreChanges, ...places] }).then(
                ({ kind }) => kind !== "replace",
                () => false,
            );
        let places = [...new Set(listed.map((place) => place.replace(/\[\d+\]$/, "")))];
        if (!(await isKeptIgnoring(places))) return { places, areProven: false };
        for (const suspect of places.slice(0, MOST_SUSPECTS)) {
            const others = places.filter((place) => place !== suspect);
            if (others.length > 0 && (await isKeptIgnoring(others))) places = others;
        }
        return { places, areProven: true };
    }

    private once<Answer>(question: unknown[], ask: () => Promise<Answer>): Promise<Answer> {
        return remembered(this.answers, canonicalText(question), ask) as Promise<Answer>;
    }
}
