// Uses of the SDK that could not be followed to a call. Each is reported, with the worst that it could hide.
import { ownPolicyOf } from "../../../rules/classify";
import { gapFinding } from "../../../rules/gaps";
import type { GapOf } from "../../model/gap";
import { tokenOf } from "../../model/names";
import { BLOCKING } from "../../model/policies";
import type { SdkMember } from "../languages/language";
import type { SdkUses } from "../syntax/sdk-uses";
import type { Context } from "./context";
import { hitOf, type SourceHit } from "./hits";

type Hidden = GapOf<"unread-use">["hides"];

export function checkUnread(unread: SdkUses["unread"], context: Context): SourceHit[] {
    const { dialect, facts, from, to } = context;
    return unread.flatMap(({ node, path }) => {
        const found = (resource: string, hides: Hidden): SourceHit[] => [
            hitOf(gapFinding({ kind: "unread-use", resource, hides }), node),
        ];
        const { module, member } = dialect.split(path);
        const isModule = path.length === 0 || (!member && facts.tables.subjectsIn(module).length > 0);
        if (isModule) return found(module || "gcp", from === to ? "nothing" : "break");
        // The rest are types, constants and config values, which make nothing.
        const subject = dialect.subjectAt(path);
        const canBeCalled = node.kind === "literal" || dialect.language.naming.callable.test(member ?? "");
        return subject && canBeCalled ? found(subject.name, hiddenBy(subject, context)) : [];
    });
}

function hiddenBy({ name, role }: SdkMember, { analyzer, facts, version, deployedVersion, from, to }: Context): Hidden {
    if (role === "function") return facts.changesOf(name, from, to).length > 0 ? "break" : "nothing";
    const use = { type: tokenOf(name), version, deployedVersion };
    const changes = analyzer.changesFor(use);
    if (changes.some((change) => BLOCKING.includes(ownPolicyOf(change)))) return "break";
    return changes.length > 0 ? "decision" : "nothing";
}
