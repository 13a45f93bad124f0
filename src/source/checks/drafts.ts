// Findings from the shared rules, and from the facts about programs, in the one form that the reports take.

import { NO_SAFE_EDIT } from "../../../rules/edits";
import { programWordsOf } from "../../../rules/program";
import { Refusal } from "../../fix/splice";
import type { Finding } from "../../model/finding";
import { type ProgramChange, programIdOf, programPolicyOf } from "../../model/program-change";
import type { Context, Draft } from "./context";

export const NO_EDIT = new Refusal(NO_SAFE_EDIT.leave);

export function draftOf(finding: Finding, at: Draft["at"]): Draft {
    const { id, policy, action, message } = finding;
    const [gap, impact] = finding.type === "gap" ? [finding] : [undefined, finding];
    return {
        id,
        policy,
        action,
        message,
        at,
        repair: NO_EDIT,
        source: finding,
        certain: !impact?.doubt,
        unchecked: gap?.loss === "unchecked",
        partial: gap?.loss === "partial",
        place: impact?.places[0],
        release: impact?.change.release,
        link: impact?.change.note?.links[0],
    };
}

/** `doubt` ends the sentence "This is not certain, because …". */
export function programDraft(change: ProgramChange, at: Draft["at"], context: Context, doubt?: string): Draft {
    const reason = doubt ?? (context.isGuess ? "the provider's version is a guess" : undefined);
    const words = programWordsOf(change);
    const sentences = [
        reason && "Possibly:",
        words.change,
        words.effect,
        words.fix,
        reason && `This is not certain, because ${reason}.`,
    ];
    return {
        id: programIdOf(change),
        policy: reason && !context.analyzer.settings.strict ? "behavior-change" : programPolicyOf(change, context.from),
        action: "fix",
        message: context.dialect.speak(sentences.filter(Boolean).join(" "), change.subject),
        certain: !reason,
        at,
        place: change.path || undefined,
        release: change.release,
        repair: NO_EDIT,
    };
}
