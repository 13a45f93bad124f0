// Decides which of the changes that are noted on a variable can really happen.
import { groupBy, remembered } from "../../model/collections";
import type { Evaluator } from "./evaluator";
import { builtInName } from "./libraries";
import { functionBehind } from "./results";
import type { Binding, Mutation, SourceFile } from "./syntax";

/** Past this many aliases in a row, a change is assumed. */
const MOST_STEPS = 500;

export class Changes {
    /** Whether a variable's object may be changed at all, and whether an object inside it may be. */
    private readonly known = { any: new Map<Binding, boolean>(), nested: new Map<Binding, boolean>() };
    private readonly happeningByName = new Map<string, Mutation[]>();
    private byName: Map<string, SourceFile["changesByName"]> | undefined;

    constructor(
        private readonly files: SourceFile[],
        private readonly evaluator: Evaluator,
    ) {}

    /** A field can also be changed through any instance of its class, and an export by any file that imports it. */
    of(binding: Binding): Mutation[] {
        const { isField } = binding;
        const elsewhere = isField || binding.exported ? this.named(isField ? "field" : "import", binding.name) : [];
        return [...binding.changes.filter((change) => this.happens(change, false, new Set(), 0)), ...elsewhere];
    }

    /** These leave the whole value in doubt, so one of them is enough. */
    private named(of: "import" | "field", name: string): Mutation[] {
        this.byName ??= groupBy(
            this.files.flatMap(({ changesByName }) => changesByName),
            (each) => `${each.of} ${each.name}`,
        );
        const key = `${of} ${name}`;
        return remembered(this.happeningByName, key, () => {
            const all = this.byName?.get(key)?.map(({ change }) => change) ?? [];
            const found =
                all.find(({ kind }) => kind === "other") ?? all.find((each) => this.happens(each, false, new Set(), 0));
            return found ? [found] : [];
        });
    }

    private happens(change: Mutation, nestedOnly: boolean, seen: Set<Mutation>, steps: number): boolean {
        const needsNested = nestedOnly && !change.isNested;
        if (change.kind !== "passed" && change.kind !== "aliased") return !needsNested;
        if (seen.has(change)) return false;
        seen.add(change);
        const next = change.kind === "aliased" ? change.by : this.parameterOf(change);
        if (typeof next === "boolean") return next;
        const wantsNested = needsNested || !!change.isIndirect;
        const known = wantsNested ? this.known.nested : this.known.any;
        const answer =
            known.get(next) ??
            (steps > MOST_STEPS || next.changes.some((inner) => this.happens(inner, wantsNested, seen, steps + 1)));
        // Inside a cycle, "no" only means that the search goes on elsewhere.
        if (answer || steps === 0) known.set(next, answer);
        return answer;
    }

    /** The parameter that takes the argument, or else whether the callee may change it. */
    private parameterOf({ call, parameter }: Mutation & { kind: "passed" }): Binding | boolean {
        const callee = this.evaluator.callee(call);
        if (callee.kind === "output" || (callee.kind === "library" && callee.of !== "language")) return false;
        const helper = functionBehind(callee, this.evaluator);
        if (!helper) return callee.kind !== "shape" && !call.file.language.builtIns.readOnly?.test(builtInName(callee));
        const { parameters } = helper.node;
        return (
            (typeof parameter === "number"
                ? parameters[parameter]
                : parameters.find(({ name }) => name === parameter)) ?? true
        );
    }
}
