import type { ChangeKind } from "../src/dataset/kinds";
import { becameUnordered, forcesReplacement } from "./edits";
import { inputReadOnly, inputRemoved, inputRenamed, inputRequired } from "./inputs";
import { behavior, deprecated, knownBadRelease, resourceRemoved } from "./resources";
import type { Rule } from "./rule";
import { typeChanged } from "./types";
import { becameComputed, defaultChanged, noLongerComputed } from "./unset-inputs";
import { validation, valueRemoved } from "./validation";

export const RULES: Record<ChangeKind, Rule> = {
    "resource-removed": resourceRemoved,
    "input-removed": inputRemoved,
    "input-renamed": inputRenamed,
    "input-read-only": inputReadOnly,
    "input-required": inputRequired,
    "type-changed": typeChanged,
    "shape-changed": typeChanged,
    "value-removed": valueRemoved,
    validation,
    "default-changed": defaultChanged,
    "became-computed": becameComputed,
    "no-longer-computed": noLongerComputed,
    "forces-replacement": forcesReplacement,
    "became-unordered": becameUnordered,
    behavior,
    deprecated,
    "known-bad-release": knownBadRelease,
};
