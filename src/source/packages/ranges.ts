// Version ranges as package managers write them.
import { coerce, minVersion, satisfies, validRange } from "semver";
import { remembered } from "../../model/collections";
import { majorOf, normalizeVersion } from "../../model/versions";

/** The projects of a repository ask for the same few ranges. */
const floors = new Map<string, string | undefined>();

export type RangeSyntax = "npm" | "python";

const CLAUSE = /(===?|~=|!=|>=|<=|[<>^~=])?(\s*v?)(\d[\w.*+-]*|\*)/g;
const WILDCARD = /(?:^|\.)[*xX]$/;
const PRERELEASE_TAGS: Record<string, string> = { alpha: "a", beta: "b", rc: "rc" };

/** The same range for `semver`, without its exclusions. Undefined for what is no range, such as a URL or a path. */
export function toSemverRange(written: string, syntax: RangeSyntax): string | undefined {
    if (syntax === "npm") return written === "latest" ? "*" : (validRange(written) ?? undefined);
    const range = written.replace(CLAUSE, (_, operator = "", _space, version) => ` ${fromPython(operator, version)} `);
    return validRange(range.replaceAll(",", " ").trim()) ?? undefined;
}

function fromPython(operator: string, version: string): string {
    if (operator === "!=") return "";
    if (WILDCARD.test(version) || operator === "^" || operator === "~") return operator.replace("==", "") + version;
    // To Python `8` is 8.0.0, where to npm it is all of 8.x.
    const exact = normalizeVersion(version) ?? coerce(version)?.version;
    if (operator === "~=") return `${version.split(".").length > 2 ? "~" : "^"}${exact}`;
    return operator.replace(/^=+/, "") + exact;
}

/** Whether the range rules out `version` by name, as `!=10.1.0` does. */
export function excludes(written: string, version: string): boolean {
    return [...written.matchAll(CLAUSE)].some(
        ([, operator, , other = ""]) => operator === "!=" && satisfies(version, fromPython("==", other)),
    );
}

/** The range, moved to start at `to`. A pin stays a pin, a caret a caret, and an upper bound moves only if it must. */
export function raiseRange(written: string, to: string, syntax: RangeSyntax): string {
    const spelled = syntax === "npm" ? to : to.replace(/-(alpha|beta|rc)\./, (_, tag) => PRERELEASE_TAGS[tag] ?? tag);
    const nextMajor = majorOf(to) + 1;
    const clauses = [...written.matchAll(CLAUSE)];
    const hasFloor = clauses.some(([, operator = ""]) => !/^[<!]/.test(operator));
    const isPlain =
        hasFloor &&
        !/\|| - /.test(written) &&
        clauses.every(([, operator, , version = ""]) => operator === "!=" || !WILDCARD.test(version));
    if (!isPlain) return syntax === "npm" ? `^${spelled}` : `>=${spelled},<${nextMajor}`;

    return written.replace(CLAUSE, (clause, operator: string = "", space: string, version: string) => {
        const parts = version.split(".").length;
        if (operator === "!=") return clause;
        if (operator.startsWith("<")) {
            if (satisfies(to, toSemverRange(clause, syntax) ?? "", { includePrerelease: true })) return clause;
            return `<${space}${[nextMajor, 0, 0].slice(0, parts).join(".")}`;
        }
        // How far these reach depends on how many parts the version has.
        if (operator === "~=" && parts === 2 && to.endsWith(".0")) return `~=${space}${spelled.slice(0, -2)}`;
        if (operator === "" && syntax === "npm" && parts < 3) return `${space}${parts === 1 ? "^" : "~"}${spelled}`;
        return `${operator === ">" ? ">=" : operator}${space}${spelled}`;
    });
}

/** The oldest version that a range allows. Undefined if it has no lower bound. */
export function floorOf(range: string | undefined): string | undefined {
    const floor = range && remembered(floors, range, () => minVersion(range)?.version);
    return floor && floor !== "0.0.0" ? floor : undefined;
}

/** `3.9` as `3.9.0`. */
export function fullVersion(version: string): string {
    return normalizeVersion(version) ?? coerce(version)?.version ?? version;
}

/** NuGet's, Maven's and Gradle's `8.1.0`, `8.*`, `8.+` or `[8.0,9.0)`, for `semver`. */
export function fromInterval(written: string): string | undefined {
    const text = written.replace(/\s|!!$/g, "");
    const [, open, low, comma, high, close] = /^([[(\]])([^,]*)(,?)([^,]*)([\])[])$/.exec(text) ?? [];
    if (/^(?:latest\b|release$)/i.test(text)) return "*";
    if (!open && /[*+]$/.test(text))
        return validRange(text.replace(/(?:-\*|\+)$/, (end) => (end === "+" ? "*" : ""))) ?? undefined;
    if (!comma) return /^\d/.test(low ?? text) ? normalizeVersion(fullVersion(low ?? text)) : undefined;
    const from = low ? `${open === "[" ? ">=" : ">"}${fullVersion(low)}` : "";
    const to = high ? `${close === "]" ? "<=" : "<"}${fullVersion(high)}` : "";
    return validRange(`${from} ${to}`) ?? undefined;
}
