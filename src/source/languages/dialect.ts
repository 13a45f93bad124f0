// Translates between the dataset's names and one language's.
import type { ProgramFacts } from "../../compare/program/facts";
import { remembered } from "../../model/collections";
import type { SdkState } from "../../model/facts";
import { joinPath, leafOf } from "../../model/paths";
import { isFunctionName } from "../../model/program-facts";
import type { Spell } from "../../model/report";
import type { Role } from "../syntax/sdk-uses";
import type { Language } from "../syntax/syntax";

export interface Subject {
    /** `storage.Bucket`, `Provider` or `organizations.getProject`. */
    name: string;
    role: Role;
}

/** A subject, or a property in it. Every key of every call is looked up, so each leads straight to those below. */
export interface Property {
    subject: string;
    /** By wire names. Both are empty for the subject itself. */
    name: string;
    path: string;
    /** Those met so far, by the key as it is written. */
    below: Map<string, Property>;
}

/** Folders of the SDK that only group its types. */
const TYPE_FOLDERS = new Set(["types", "input", "inputs", "output", "outputs", "_inputs"]);
const RESOURCE_OPTIONS = ["ignoreChanges", "retainOnDelete", "deleteBeforeReplace", "dependsOn", "protect"];

/** One for each language and pair of releases, so that what it works out serves every such project. */
export class Dialect {
    private readonly answers = new Map<string, unknown>();
    private readonly subjects = new Map<string[], Subject | undefined>();
    private readonly roots = new Map<string, Property>();

    constructor(
        readonly language: Language,
        private readonly facts: ProgramFacts,
        private readonly from: string,
        private readonly to: string,
    ) {}

    /** The module, and the member of it, that a path in the SDK names. */
    split(path: string[]): { module: string; member: string | undefined } {
        const parts = path.filter((part) => !TYPE_FOLDERS.has(part));
        const [first = ""] = parts;
        if (parts.length > 1) return { module: first, member: parts.at(-1) };
        return /^[A-Z]/.test(first) ? { module: "", member: first } : { module: first, member: undefined };
    }

    /** What a call to this path makes, or what a value of this type is. */
    subjectAt(path: string[]): Subject | undefined {
        return remembered(this.subjects, path, () => this.findSubject(path));
    }

    private findSubject(path: string[]): Subject | undefined {
        const isGet = path.at(-1) === "get";
        const { module, member } = this.split(isGet ? path.slice(0, -1) : path);
        const find = (name: string | undefined, inModule = module): ReturnType<ProgramFacts["subjectOf"]> =>
            name ? this.facts.subjectOf(inModule, name, this.from) : undefined;
        if (this.language === "go") {
            const [, verb, rest] = /^(New|Get)([A-Z].*)$/.exec(member ?? "") ?? [];
            const made = find(rest);
            // `GetX` is a function until a resource X takes the name.
            const isThere =
                made && (verb === "New" || this.facts.pathsOf(made.name, this.from).size > 0 || !find(member));
            if (made?.type === "resource" && isThere)
                return { name: made.name, role: verb === "New" ? "resource" : "get" };
        }
        const [, called] = /^(?:Awaitable)?((?:Get|Lookup).*)Result(?:Output)?$/.exec(member ?? "") ?? [];
        const found = member ? (find(member) ?? find(called)) : find(module, "");
        return found && { name: found.name, role: found.type === "function" ? "function" : isGet ? "get" : "resource" };
    }

    /** A path that only the target has is in a program that is part of the way there. */
    stateOf(subject: string, path: string): SdkState | undefined {
        return this.facts.pathsOf(subject, this.from).get(path) ?? this.facts.pathsOf(subject, this.to).get(path);
    }

    rootOf(subject: string): Property {
        return remembered(this.roots, subject, () => ({ subject, name: "", path: "", below: new Map() }));
    }

    propertyIn(parent: Property, key: string): Property {
        let property = parent.below.get(key);
        if (!property) {
            const name = this.wireName(parent, key);
            property = { subject: parent.subject, name, path: joinPath(parent.path, name), below: new Map() };
            parent.below.set(key, property);
        }
        return property;
    }

    private wireName({ subject, path }: Property, key: string): string {
        if (this.language === "typescript" || this.language === "yaml") return key;
        const state = this.stateOf(subject, path);
        // The keys of a map are the user's own.
        if (path !== "" && !`${state?.input} ${state?.output}`.includes("object")) return key;
        if (this.language === "python") return this.facts.wireName(subject, path, key);
        const isAsWritten = !!this.stateOf(subject, joinPath(path, key));
        return isAsWritten ? key : key.charAt(0).toLowerCase() + key.slice(1).replace(/_$/, "");
    }

    remember<Answer>(question: string, answer: () => Answer): Answer {
        return remembered(this.answers, question, answer) as Answer;
    }

    spell(wireName: string): string {
        if (this.language === "python") return this.facts.pythonName(wireName, this.to);
        return this.language === "go" ? wireName.charAt(0).toUpperCase() + wireName.slice(1) : wireName;
    }

    /** Spells the names that a message about `subject` has. One that is no property of it stays as it is. */
    spellerFor(subject: string): Spell {
        if (this.language === "typescript" || this.language === "yaml") return (name) => name;
        return this.remember(`speller ${subject}`, () => {
            const paths = [this.from, this.to].flatMap((version) => [...this.facts.pathsOf(subject, version).keys()]);
            const known = new Set([...paths.map(leafOf), ...RESOURCE_OPTIONS]);
            return (name: string) => {
                const keys = name.split(".").map((step) => step.split("[", 1)[0] ?? "");
                if (keys.every((key) => known.has(key))) return name.replace(/[a-z]\w*/gi, (key) => this.spell(key));
                return name === subject && isFunctionName(subject) ? this.spellFunction(subject) : name;
            };
        });
    }

    private spellFunction(subject: string): string {
        const [module = "", name = ""] = subject.split(".");
        const resource = this.language === "go" && this.facts.subjectOf(module, name.replace(/^get/, ""), this.from);
        return `${module}.${resource && resource.type === "resource" ? name.replace(/^get/, "Lookup") : this.spell(name)}`;
    }
}
