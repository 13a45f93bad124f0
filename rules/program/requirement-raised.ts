import type { ProgramRule } from "./rule";

export const requirementRaised: ProgramRule = {
    describe({ subject, after }) {
        const needed =
            subject === "python" ? `Python ${after} or later` : `version ${after} or later of the ${subject} package`;
        return {
            change: `The Python SDK starts to need ${needed}`,
            effect: "With an older one, the install fails.",
            fix: `Move to ${needed} first.`,
        };
    },
};
