// Why the plugin gave no answer, and which inputs it refuses. It says both only in its text.
import type { Inconclusive } from "../model/rehearsal";
import type { Failure } from "./plugin";
import type { PluginFault } from "./process";
import { MADE_UP_TEXT } from "./stand-ins";

export function causeOf({ kind, detail }: PluginFault): Inconclusive {
    if (kind !== "error") return kind;
    if (detail.includes(MADE_UP_TEXT)) return "hidden-value";
    if (/\b(Get|Post) \\?"https?:\/\//.test(detail)) return "needs-api";
    return /no such file or directory|cannot find the (file|path)/.test(detail) ? "missing-asset" : kind;
}

/** A failure seldom has a path, so this takes whatever its text quotes that could be one. Terraform's are in snake case. */
export function namesIn({ path, reason }: Failure): string[] {
    // That path starts with the resource's own name.
    const text = reason.replace(/(Examine values at ')[^.']*\.?/, "$1");
    const quoted = [...text.matchAll(/["'`]([\w.[\]-]+)["'`,]/g)].map(([, name = ""]) => name);
    return [path, ...quoted]
        .filter(Boolean)
        .map((name) => name.replace(/_([a-z\d])/g, (_, letter) => letter.toUpperCase()));
}
