// Rules and notes write an input's name in backticks, as the wire has it. Python and Go spell it differently.
import type { Spell } from "../src/model/report";

export const AS_ON_THE_WIRE: Spell = (name) => name;

/** `words` are a rule's or a note's own. A pair of backticks holds a name, or `name: value`. */
export function spelt(words: string, spell: Spell): string {
    const spellCode = (code: string): string => {
        const [name = "", ...value] = code.split(":");
        return [spell(name), ...value].join(":");
    };
    return words
        .split("`")
        .map((part, index) => (index % 2 === 1 ? spellCode(part) : part))
        .join("`");
}
