// The changes that only a program's source shows: their rules, and their findings.

import type { Words } from "../../src/model/change";
import type { ProgramFinding } from "../../src/model/finding";
import {
    type ProgramChange,
    type ProgramChangeKind,
    programIdOf,
    programPolicyOf,
} from "../../src/model/program-change";
import { code } from "../phrases";
import { AS_ON_THE_WIRE } from "../spelling";
import { joined, type MessageParts } from "../wording";
import { argumentRemoved, argumentRenamed, argumentRequired, argumentRetyped, functionRemoved } from "./arguments";
import { classRemoved, classRenamed, functionRenamed, moduleRenamed } from "./names";
import { readRemoved, readRenamed, readRetyped } from "./reads";
import { requirementRaised } from "./requirement-raised";
import type { ProgramRule } from "./rule";

export { READ_BY_INDEX } from "./reads";

const RULES: Record<ProgramChangeKind, ProgramRule> = {
    "function-removed": functionRemoved,
    "function-renamed": functionRenamed,
    "argument-removed": argumentRemoved,
    "argument-required": argumentRequired,
    "argument-renamed": argumentRenamed,
    "argument-retyped": argumentRetyped,
    "result-removed": readRemoved,
    "result-renamed": readRenamed,
    "result-retyped": readRetyped,
    "output-removed": readRemoved,
    "output-renamed": readRenamed,
    "output-retyped": readRetyped,
    "class-renamed": classRenamed,
    "class-removed": classRemoved,
    "module-renamed": moduleRenamed,
    "requirement-raised": requirementRaised,
};

const DOUBTS = {
    "unknown-value": "a value that decides it could not be read",
    "unknown-use": "it depends on what the program does with the value",
    "version-guessed": "the provider's version is a guess",
};

type ProgramImpact = Pick<ProgramFinding, "change" | "places" | "doubt">;

export function programRuleFor({ kind }: ProgramChange): ProgramRule {
    return RULES[kind];
}

/** With `strict`, a possible break goes to the same policy as a certain one. */
export function programFinding(impact: ProgramImpact, from: string, strict: boolean | undefined): ProgramFinding {
    const possiblyBlocking = !!impact.doubt && !strict;
    return {
        ...impact,
        type: "program",
        id: programIdOf(impact.change),
        policy: possiblyBlocking ? "behavior-change" : programPolicyOf(impact.change, from),
        action: "fix",
        possiblyBlocking,
        message: joined(programPartsOf(impact)),
    };
}

export function programPartsOf({ change, doubt }: ProgramImpact, spell = AS_ON_THE_WIRE): MessageParts {
    return { ...programWordsOf(change, spell), doubt: doubt && DOUBTS[doubt.kind] };
}

export function programWordsOf(change: ProgramChange, spell = AS_ON_THE_WIRE): Words {
    const { subject, path, successor, release, fixSince } = change;
    const shown = (name: string | undefined): string => (name ? code(spell(name)) : "");
    const names = { subject: shown(subject), path: shown(path), successor: shown(successor) };
    const words = programRuleFor(change).describe(change, names);
    return {
        ...words,
        change: `${words.change} in ${release}.`,
        fix: fixSince ? `${words.fix} This works from ${fixSince} on.` : words.fix,
    };
}
