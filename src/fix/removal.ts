// A resource whose type the target removes. The first step out is `retainOnDelete`, which works on today's version.
import { noteEditsOf } from "../../rules/edits";
import type { ChangeFinding } from "../model/finding";
import type { Removal } from "../model/fix-result";
import { tokenOf } from "../model/names";
import { Refusal, type Repair } from "../model/repair";
import type { SavedResource } from "../model/use";
import { fieldOf } from "../model/values";
import { isBefore } from "../model/versions";
import type { Context } from "../source/checks/context";
import type { SourceHit } from "../source/checks/hits";
import type { ProjectCheck } from "../source/checks/project";
import { type Call, textOf } from "../source/syntax/syntax";
import { addEntry } from "./entries";

export const RETAINED = new Refusal(
    "it has `retainOnDelete`, and must be deployed with it before its code goes. `fix` lists the steps",
);

/** Whether dropping the code would delete a live resource. */
export function needsRetaining({ change, isRead }: ChangeFinding): boolean {
    return change.kind === "resource-removed" && !change.aliased && !isRead;
}

export function retain(finding: ChangeFinding, call: Call | undefined, context: Context): Repair | Refusal {
    const { evaluator, running } = context;
    if (finding.isRead) return new Refusal("only you know what the program should read in its place");
    if (!needsRetaining(finding)) return new Refusal("its successor has another name in each line that uses it");
    if (!call) return new Refusal("the code that names the type goes with the resource");
    if (!isBefore(running, finding.change.release))
        return new Refusal(
            "the program's version no longer has the type, so the resource must leave on the deployed one",
        );
    const writer = call.file.language.writer;
    const option = writer.optionsOf(call, evaluator)?.findLast(({ key }) => /^retain_?on_?delete$/i.test(key));
    const value = option && evaluator.evaluate(option.value);
    const isOn = value
        ? value.kind === "scalar" && value.value === true && !value.optional
        : /retain_?on_?delete["']?\s*[:=(]\s*true/i.test(textOf(call));
    if (isOn) return RETAINED;
    if (value || /retain_?on_?delete/i.test(textOf(call)))
        return new Refusal("the program sets `retainOnDelete` to another value");
    const edit = writer.retain(call, evaluator);
    if (edit instanceof Refusal) return edit;
    const added = edit.add ? addEntry(edit.add.holder, edit.add.entry) : [];
    return added instanceof Refusal
        ? added
        : { file: call.file.path, splices: [...(edit.splices ?? []), ...added], needsBump: false };
}

/** What the steps for this hit need. Undefined where it has none. */
export function removalOf(
    { finding, site, at }: SourceHit,
    check: ProjectCheck,
    isRetained: boolean,
): Removal | undefined {
    const running = check.checked?.context.running;
    if (finding.type !== "change" || !needsRetaining(finding) || site?.kind !== "input" || !running) return undefined;
    const { successor, since } = finding.change.remedy ?? {};
    const template = noteEditsOf(finding.change)[0]?.importId;
    return {
        id: finding.id,
        name: at.resource,
        project: check.project.name,
        file: at.file,
        line: at.line,
        isRetained,
        deployed: site.saved.map((resource) => ({
            stack: /^urn:pulumi:(.*?)::/.exec(resource.urn)?.[1] ?? "",
            id: resource.id,
            importId: typeof template === "string" ? filledIn(template, resource) : resource.id,
        })),
        successor: successor
            ? {
                  name: successor,
                  token: tokenOf(successor),
                  since: since && isBefore(running, since) ? since : undefined,
                  canImport: template !== false,
              }
            : undefined,
    };
}

/** A secret stays in its wrapper, and so is no text. */
function filledIn(template: string, { outputs }: SavedResource): string {
    return template.replace(/\{(\w+)\}/g, (whole, key: string) => {
        const value = fieldOf(outputs, key);
        return typeof value === "string" ? value : whole;
    });
}
