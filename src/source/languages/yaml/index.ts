import { argumentOf } from "../../syntax/results";
import { ABSENT, SET_BUT_UNKNOWN } from "../../syntax/values";
import type { Language } from "../language";
import { yaml } from "./packages";
import { readYaml } from "./program";
import { YAML_WRITER } from "./writer";

export const YAML: Language = {
    runtime: "yaml",
    ecosystem: yaml,
    writer: YAML_WRITER,
    read: async (build, parsed) => readYaml(build, parsed),
    imports: {
        packages: { gcp: /^gcp:(.*)$/, pulumi: /^pulumi:(.*)$/, provider: /^([\w-]+:.*)$/ },
        exportsEverything: true,
        scan: () => [],
        resolve: () => undefined,
    },
    // A name that nothing declares is a config value or a component's input.
    builtIns: { undeclared: SET_BUT_UNKNOWN },
    naming: { callable: /^(?:([A-Z]\w*)|get\w*)$/, typeSuffix: /$/ },
    argumentsOf(call, role, evaluate) {
        return {
            name: role === "function" ? ABSENT : argumentOf(call, 0, evaluate),
            inputs: argumentOf(call, call.args.length - 1, evaluate),
        };
    },
};
