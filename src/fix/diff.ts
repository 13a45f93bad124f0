import path from "node:path";
import { deflateSync } from "node:zlib";
import { diffWordsWithSpace, FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from "diff";
import { gitBlobId } from "../model/digest";
import type { Rewrite } from "./write";

/** A user and a password, or a query, which can hold a token. */
const CREDENTIAL = /:\/\/\S{0,2000}(@|\?\S{0,2000}=)/;
const BASE_85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";

/** Paths start at `root`. With git's header, `git apply` finds them from any folder of the repository. */
export function patchOf(rewrite: Rewrite, root: string): string {
    const { file, before, after, encoding } = rewrite;
    const name = path.relative(root, file).replaceAll(path.sep, "/");
    const [a, b] = [`a/${name}`, `b/${name}`];
    const patch = structuredPatch(a, b, before, after, undefined, undefined, { context: 3 });
    const hunks = patch.hunks.map(withoutCredentials);
    const header = `diff --git ${a} ${b}\n`;
    if (!encoding && hunks.every((hunk) => hunk !== undefined))
        return header + formatPatch({ ...patch, hunks }, FILE_HEADERS_ONLY);
    const why = encoding ? "is not UTF-8" : "has a credential beside the change";
    const changed = patch.hunks
        .flatMap(({ lines }) => lines)
        .filter((line) => /^[-+]/.test(line) && !CREDENTIAL.test(line));
    const comment = [`${name} ${why}, so its change is in git's binary form.`, ...changed].map((line) => `# ${line}\n`);
    return comment.join("") + header + binaryPatch(rewrite);
}

/** Cuts the context short. Undefined where that is not enough: git needs a line after the change, and before it at the top. */
function withoutCredentials(hunk: StructuredPatchHunk): StructuredPatchHunk | undefined {
    const { lines } = hunk;
    const isChange = (line: string): boolean => /^[-+]/.test(line);
    const [first, last] = [lines.findIndex(isChange), lines.findLastIndex(isChange)];
    const secret = lines.flatMap((line, index) => (CREDENTIAL.test(line) ? index : []));
    if (secret.some((index) => index >= first && index <= last + 1)) return undefined;
    const start = (secret.findLast((index) => index < first) ?? -1) + 1;
    const kept = lines.slice(
        start,
        secret.find((index) => index > last),
    );
    const count = (marks: RegExp): number => kept.filter((line) => marks.test(line)).length;
    return {
        oldStart: hunk.oldStart + start,
        newStart: hunk.newStart + start,
        oldLines: count(/^[- ]/),
        newLines: count(/^[+ ]/),
        lines: kept,
    };
}

/** A delta holds only the new bytes, and the offsets of those to keep. The format is in gitformat-pack(5). */
function binaryPatch({ before, after, encoding }: Rewrite): string {
    const [old, edited] = [Buffer.from(before, encoding), Buffer.from(after, encoding)];
    const delta = [...varint(old.length), ...varint(edited.length)];
    let offset = 0;
    for (const { value, added, removed } of diffWordsWithSpace(before, after)) {
        const bytes = Buffer.from(value, encoding);
        if (added) for (const part of chunks(bytes, 127)) delta.push(part.length, ...part);
        else if (!removed) delta.push(0xff, ...littleEndian(offset, 4), ...littleEndian(bytes.length, 3));
        if (!added) offset += bytes.length;
    }
    const lines = chunks(deflateSync(Buffer.from(delta)), 52).map(
        (part) => `${BASE_85[part.length + 9]}${base85(part)}\n`,
    );
    return `index ${gitBlobId(old)}..${gitBlobId(edited)}\nGIT binary patch\ndelta ${delta.length}\n${lines.join("")}\n`;
}

function varint(number: number): number[] {
    return number < 128 ? [number] : [(number & 127) | 128, ...varint(number >> 7)];
}

function littleEndian(number: number, bytes: number): number[] {
    return Array.from({ length: bytes }, (_, index) => (number >> (8 * index)) & 255);
}

function chunks(bytes: Buffer, size: number): Buffer[] {
    return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
    );
}

function base85(bytes: Buffer): string {
    const words = chunks(bytes, 4).map((word) => Buffer.concat([word], 4).readUInt32BE());
    return words
        .flatMap((word) => [4, 3, 2, 1, 0].map((power) => BASE_85[Math.floor(word / 85 ** power) % 85]))
        .join("");
}
