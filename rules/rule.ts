import type { ChangeKind, ChangeOf, Words } from "../src/model/change";
import type { EditPlan, EditSite } from "../src/model/edit";
import type { Condition } from "../src/model/note-schema";
import type { Action, PolicyName } from "../src/model/policies";
import type { ResourceInputs, Site } from "../src/model/resource-inputs";
import type { Truth } from "../src/model/truth";

/** One kind of change, with all its wording. Only `affects` sees the resource, so no sentence can leak a value. */
export interface Rule<Kind extends ChangeKind> {
    /** Where a certain finding goes, unless a note says otherwise or the fix has to wait for the bump. */
    policy: PolicyName;
    /** What it asks, unless a note says otherwise. A break or a replacement always asks for a fix. */
    action(change: ChangeOf<Kind>): Action;
    /** For a kind whose harm always depends on the live resource. */
    settledBy?: Condition;
    affects(site: Site, inputs: ResourceInputs, change: ChangeOf<Kind>): Truth;
    /** A finding's message. */
    describe(change: ChangeOf<Kind>): Words;
    /** For `gcp-upgrade fix`, in every language. Without it the fix is left to a person. */
    fix?(change: ChangeOf<Kind>, site: EditSite): EditPlan;
    /** For `diff`, which has no resource at hand: "is removed". Undefined where the message's first sentence will do. */
    predicate(change: ChangeOf<Kind>): string | undefined;
    /** For `explain`. */
    contrast(change: ChangeOf<Kind>): [before: string, after: string] | undefined;
}
