// Patterns in which `*` is any run of characters, and everything else is itself.

import { remembered } from "../model/collections";

export function matchesPattern(pattern: string, text: string): boolean {
    return matchesParts(pattern.split("*"), text);
}

function matchesParts(parts: string[], text: string): boolean {
    const [head = "", tail = ""] = [parts[0], parts.at(-1)];
    if (parts.length === 1) return head === text;
    if (!text.startsWith(head)) return false;
    let position = head.length;
    for (const part of parts.slice(1, -1)) {
        const found = text.indexOf(part, position);
        if (found < 0) return false;
        position = found + part.length;
    }
    return text.length - tail.length >= position && text.endsWith(tail);
}

/** Patterns whose fixed start and end have the same lengths, by the text of those two. */
interface PatternGroup<Value> {
    head: number;
    tail: number;
    byEnds: Map<string, { parts: string[]; value: Value }[]>;
}

/** One value for each pattern. A look-up tries only the patterns that start and end like the text. */
export class PatternIndex<Value> {
    private readonly literals = new Map<string, Value>();
    private readonly patterns = new Map<string, Value>();
    private readonly groups = new Map<string, PatternGroup<Value>>();

    constructor(private readonly create: () => Value) {}

    /** The pattern's value, made on first use. With `isLiteral`, a `*` is only itself. */
    at(pattern: string, isLiteral = false): Value {
        const known = isLiteral || !pattern.includes("*") ? this.literals : this.patterns;
        return remembered(known, pattern, () => {
            const value = this.create();
            if (known === this.patterns) this.file(pattern.split("*"), value);
            return value;
        });
    }

    literal(text: string): Value | undefined {
        return this.literals.get(text);
    }

    matching(text: string): Value[] {
        const literal = this.literals.get(text);
        const found: Value[] = literal === undefined ? [] : [literal];
        for (const { head, tail, byEnds } of this.groups.values()) {
            const candidates = byEnds.get(text.slice(0, head) + text.slice(text.length - tail)) ?? [];
            for (const { parts, value } of candidates) if (matchesParts(parts, text)) found.push(value);
        }
        return found;
    }

    private file(parts: string[], value: Value): void {
        const [head = "", tail = ""] = [parts[0], parts.at(-1)];
        const group = remembered(this.groups, `${head.length} ${tail.length}`, () => ({
            head: head.length,
            tail: tail.length,
            byEnds: new Map(),
        }));
        remembered(group.byEnds, head + tail, () => []).push({ parts, value });
    }
}
