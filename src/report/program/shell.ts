/** A command to paste. A word is in quotes where a shell would otherwise change it. */
export function shellCommand(...words: string[]): string {
    return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
