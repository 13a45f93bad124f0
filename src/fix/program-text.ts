// Searches all of a program's text, for what could act on an input from a distance.
import { memoized, remembered, weaklyMemoized } from "../model/collections";
import type { ProjectCheck } from "../source/checks/project";
import { textOrNothing } from "../source/projects/files";
import type { Workspace } from "../source/projects/workspace";
import { setupByPackage } from "./package-setup";

const textsWithTransforms = weaklyMemoized(({ projects, libraries }: Workspace) =>
    [...projects, ...libraries].flatMap(({ sources }) =>
        sources.map(textOrNothing).filter((text) => /transform/i.test(text)),
    ),
);

const anySpellingOf = memoized((wireName: string) => new RegExp(`\\b${wireName.replace(/[A-Z]/g, "_?$&")}\\b`, "gi"));
const setupOf = weaklyMemoized(setupByPackage);

export class ProgramText {
    private readonly found = new Map<string, string[]>();
    private readonly texts: string[];

    constructor(
        private readonly check: ProjectCheck,
        private readonly workspace: Workspace,
    ) {
        const parsed = check.checked?.program.allFiles ?? [];
        const paths = new Set(parsed.map(({ path }) => path));
        const unparsed = check.unreadable.map(({ file }) => file).filter((file) => !paths.has(file));
        this.texts = [...parsed.map(({ text }) => text), ...unparsed.map(textOrNothing)];
    }

    /** The package, or the function of one, that may register a transform out of sight. */
    get unseenSetup(): string | undefined {
        const program = this.check.checked?.program;
        return program && setupOf(program);
    }

    /** `pattern` has the flag `g`. */
    matches(pattern: RegExp): string[] {
        return remembered(this.found, pattern.source, () => this.texts.flatMap((text) => text.match(pattern) ?? []));
    }

    /** In any language's spelling. */
    timesNamed(wireName: string): number {
        return this.matches(anySpellingOf(wireName)).length;
    }

    /** A library's resources are transformed by the programs that use it, so those are searched too. */
    transformsMatch(pattern: RegExp): boolean {
        const { workspace, check } = this;
        if (this.matches(pattern).length > 0) return true;
        return (
            workspace.libraries.includes(check.project) &&
            textsWithTransforms(workspace).some((text) => text.search(pattern) >= 0)
        );
    }
}
