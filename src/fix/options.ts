// Resource options that make an edit of the inputs unsafe: ignored inputs, and transforms.
import { ignoredPart } from "../engine/ignore-changes";
import { foldedKey, keysOfPlace } from "../model/paths";
import { Refusal } from "../model/repair";
import type { Evaluator } from "../source/syntax/evaluator";
import type { Call } from "../source/syntax/syntax";
import type { ProgramText } from "./program-text";

const STACK_TRANSFORM = /register_?(stack|resource)_?transform/gi;
const TRANSFORM_OPTION = /\btransform(ation)?s["']?\]?\s*[:=(,}.]/gi;
const QUOTED_PATH = /(?<=["'`])[\w.*[\]]+(?=["'`](?!\s*:))/g;

type PathOption = "ignoreChanges" | "replaceOnChanges";

/** Options that are not written out in the call are taken to be any that the program has anywhere. */
export class ResourceOptions {
    private readonly written;

    constructor(
        call: Call,
        private readonly evaluator: Evaluator,
        private readonly text: ProgramText,
    ) {
        this.written = call.file.language.writer.optionsOf(call, evaluator);
    }

    /** A transform runs after the program has set the inputs, so it can tell an edit from no edit. */
    mayBeTransformed(): boolean {
        if (this.text.transformsMatch(STACK_TRANSFORM) || this.valueOf("transforms") || this.valueOf("transformations"))
            return true;
        const mayInherit = !this.written || !!this.valueOf("parent");
        return mayInherit && this.text.transformsMatch(TRANSFORM_OPTION);
    }

    /** `places` are where the input is and where it goes. `saved` is what saved state lists for each option. */
    whyNotEdited(places: string[], saved: (option: PathOption) => string[]): Refusal | undefined {
        const [ignored, replacing] = (["ignoreChanges", "replaceOnChanges"] as const).map((option) =>
            this.pathsOf(option)?.concat(saved(option)).map(foldedKey),
        );
        if (!ignored || !replacing) return new Refusal("the paths in its resource options could not be read");
        // A list's items can be in another order when the program runs.
        const covers = (paths: string[], place: string): boolean =>
            !!ignoredPart(paths.map(withoutIndices), withoutIndices(foldedKey(place)));
        // An input inside a block that is ignored whole stays ignored, wherever in that block it goes.
        const depth = keysOfPlace(withoutIndices(places[0] ?? "")).length;
        const narrow = ignored.filter((path) => keysOfPlace(withoutIndices(path)).length >= depth);
        if (places.some((place) => covers(narrow, place)))
            return new Refusal("`ignoreChanges` names it, and would have to change with it");
        return places.some((place) => covers(replacing, place))
            ? new Refusal("`replaceOnChanges` covers it, so an edit could replace the resource")
            : undefined;
    }

    private valueOf(option: string): ReturnType<Evaluator["evaluate"]> | undefined {
        const found = this.written?.findLast(({ key }) => foldedKey(key) === foldedKey(option));
        return found && this.evaluator.evaluate(found.value);
    }

    private pathsOf(option: PathOption): string[] | undefined {
        if (!this.written) return this.text.timesNamed(option) > 0 ? this.text.matches(QUOTED_PATH) : [];
        const lists = this.written.filter(({ key }) => foldedKey(key) === foldedKey(option));
        const paths = lists.flatMap(({ value }) => {
            const list = this.evaluator.evaluate(value);
            if (list.kind !== "list") return list.kind === "absent" ? [] : [undefined];
            if (list.extent === "open" || list.unsure) return [undefined];
            return list.items.map((item) => (item.kind === "scalar" ? String(item.value) : undefined));
        });
        return paths.every((path) => path !== undefined) ? paths : undefined;
    }
}

function withoutIndices(path: string): string {
    return path.replace(/\[(\d+|\*)\]|\.(\d+|\*)(?=\.)/g, "");
}
