// Translates between the dataset's names and one language's.
import type { ProgramFacts } from "../../compare/program/facts";
import { remembered } from "../../model/collections";
import type { SdkState } from "../../model/facts";
import { joinPath, leafOf, parentOf } from "../../model/paths";
import { isFunctionName } from "../../model/program-facts";
import type { Spell } from "../../model/report";
import type { Language, Releases, SdkMember } from "./language";

/** A resource or a function (the "subject"), or a property in it. Every key of every call is looked up, so each leads straight to those below. */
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
    private readonly subjects = new Map<string[], SdkMember | undefined>();
    private readonly roots = new Map<string, Property>();

    constructor(
        readonly language: Language,
        readonly sdk: Releases,
    ) {}

    /** The module, and the member of it, that a path in the SDK names. */
    split(path: string[]): { module: string; member: string | undefined } {
        const parts = path.filter((part) => !TYPE_FOLDERS.has(part));
        const [first = ""] = parts;
        if (parts.length > 1) return { module: first, member: parts.at(-1) };
        return /^[A-Z]/.test(first) ? { module: "", member: first } : { module: first, member: undefined };
    }

    /** What a call to this path makes, or what a value of this type is. */
    subjectAt(path: string[]): SdkMember | undefined {
        return remembered(this.subjects, path, () => this.findSubject(path));
    }

    private findSubject(path: string[]): SdkMember | undefined {
        const isGet = path.at(-1) === "get";
        const { module, member } = this.split(isGet ? path.slice(0, -1) : path);
        const { facts, from } = this.sdk;
        const own = member && this.language.naming.memberAt?.(module, member, this.sdk);
        if (own) return own;
        const find = (name: string | undefined, inModule = module): ReturnType<ProgramFacts["subjectOf"]> =>
            name ? facts.subjectOf(inModule, name, from) : undefined;
        const [, called] = /^(?:Awaitable)?((?:Get|Lookup).*)Result(?:Output)?$/.exec(member ?? "") ?? [];
        const found = member ? (find(member) ?? find(called)) : find(module, "");
        return found && { name: found.name, role: found.type === "function" ? "function" : isGet ? "get" : "resource" };
    }

    /** A path that only the target has is in a program that is part of the way there. */
    stateOf(subject: string, path: string): SdkState | undefined {
        const { facts, from, to } = this.sdk;
        return facts.pathsOf(subject, from).get(path) ?? facts.pathsOf(subject, to).get(path);
    }

    rootOf(subject: string): Property {
        return remembered(this.roots, subject, () => ({ subject, name: "", path: "", below: new Map() }));
    }

    propertyIn(parent: Property, key: string): Property {
        return remembered(parent.below, key, () => {
            const name = this.wireName(parent, key);
            return { subject: parent.subject, name, path: joinPath(parent.path, name), below: new Map() };
        });
    }

    private wireName({ subject, path }: Property, key: string): string {
        const { naming } = this.language;
        if (!naming.wireName) return key;
        const state = this.stateOf(subject, path);
        const isKeyOfMap = path !== "" && !`${state?.input} ${state?.output}`.includes("object");
        return isKeyOfMap ? key : naming.wireName(key, subject, path, this.sdk);
    }

    remember<Answer>(question: string, answer: () => Answer): Answer {
        return remembered(this.answers, question, answer) as Answer;
    }

    spell(wireName: string): string {
        return this.language.naming.spell?.(wireName, this.sdk) ?? wireName;
    }

    /** The language's name, without a suffix such as `Args`, for the nested type that the dataset calls `name`. */
    typeName(module: string, name: string, version: string): string {
        return this.language.naming.typeName?.(module, name, version, this.sdk) ?? name;
    }

    /** The same, for the type of the block at `path`. */
    typeNameAt(subject: string, path: string, version: string): string | undefined {
        const name = this.sdk.facts.typeNameOf(subject, path, version);
        return name && this.typeName(parentOf(subject), name, version);
    }

    /** Spells the names that a message about `subject` has. One that is no property of it stays as it is. */
    spellerFor(subject: string): Spell {
        const { facts, from, to } = this.sdk;
        if (!this.language.naming.spell) return (name) => name;
        return this.remember(`speller ${subject}`, () => {
            const paths = [from, to].flatMap((version) => [...facts.pathsOf(subject, version).keys()]);
            const known = new Set([...paths.map(leafOf), ...RESOURCE_OPTIONS]);
            return (name: string) => {
                const keys = name.split(".").map((step) => step.split("[", 1)[0] ?? "");
                if (keys.every((key) => known.has(key))) return name.replace(/[a-z]\w*/gi, (key) => this.spell(key));
                return name === subject && isFunctionName(subject) ? this.spellFunction(subject) : name;
            };
        });
    }

    private spellFunction(subject: string): string {
        const [module, name] = [parentOf(subject), leafOf(subject)];
        return `${module}.${this.language.naming.spellFunction?.(module, name, this.sdk) ?? this.spell(name)}`;
    }
}
