import type { Change, ChangeKind } from "../src/model/change";
import { becameComputed } from "./became-computed";
import { becameUnordered } from "./became-unordered";
import { behavior } from "./behavior";
import { defaultChanged } from "./default-changed";
import { deprecated } from "./deprecated";
import { forcesReplacement } from "./forces-replacement";
import { inputReadOnly } from "./input-read-only";
import { inputRemoved } from "./input-removed";
import { inputRenamed } from "./input-renamed";
import { inputRequired } from "./input-required";
import { knownBadRelease } from "./known-bad-release";
import { noLongerComputed } from "./no-longer-computed";
import { pluginRejects } from "./plugin-rejects";
import { pluginReplaces } from "./plugin-replaces";
import { resourceRemoved } from "./resource-removed";
import type { Rule } from "./rule";
import { typeChanged } from "./type-changed";
import { validation } from "./validation";
import { valueRemoved } from "./value-removed";

const RULES: { [Kind in ChangeKind]: Rule<Kind> } = {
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
    "plugin-replaces": pluginReplaces,
    "plugin-rejects": pluginRejects,
};

export function ruleFor({ kind }: Change): Rule<ChangeKind> {
    return RULES[kind] as Rule<ChangeKind>;
}
