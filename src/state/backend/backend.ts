// Lists and exports the stacks of Pulumi Cloud or a self-managed backend. It changes none of them.

import { randomUUID } from "node:crypto";
import { parseDocument } from "../../files/json";
import { InputError } from "../../model/errors";
import type { Stack } from "../../model/use";
import { fieldOf, parseJson } from "../../model/values";
import { toStack } from "../document";
import type { PulumiCli } from "./pulumi-cli";

export interface StackFilter {
    org?: string | undefined;
    project?: string | undefined;
    /** `name` or `name=value`. */
    tag?: string | undefined;
}

export interface FetchOptions {
    parallel: number;
    showSecrets?: boolean | undefined;
}

/** A stack that may still be on its way. `read` throws an InputError whose message is the cause. */
export interface StackSource {
    name: string;
    read(): Promise<Stack>;
}

/** The full names, `org/project/stack`, sorted. The CLI follows the pages itself. */
export async function listStacks(cli: PulumiCli, filter: StackFilter): Promise<string[]> {
    const names = await namesListed(cli, filter);
    if (filter.tag !== undefined && names.length > 0 && (await ignoresTags(cli, filter))) {
        throw new InputError(
            "this Pulumi CLI ignores --tag on this backend. Use --project instead, or a newer Pulumi CLI",
        );
    }
    // A self-managed backend ignores the organization.
    const prefix = filter.org ? `${filter.org.toLowerCase()}/` : "";
    return [...new Set(names)].filter((name) => name.toLowerCase().startsWith(prefix)).sort();
}

async function namesListed(cli: PulumiCli, { org, project, tag }: StackFilter): Promise<string[]> {
    const filters = Object.entries({ organization: org, project, tag }).flatMap(([flag, value]) =>
        value === undefined ? [] : `--${flag}=${value}`,
    );
    const output = await cli.run(["stack", "ls", "--all", "--json", "--fully-qualify-stack-names", ...filters]);
    const listed = parseJson(output, undefined);
    const names = Array.isArray(listed) ? listed.map((stack) => fieldOf(stack, "name")) : [undefined];
    if (!names.every((name) => typeof name === "string")) throw new InputError("pulumi did not print a list of stacks");
    return names;
}

/** Older CLIs accept `--tag` on a self-managed backend, and list every stack. A tag that no stack has shows that. */
async function ignoresTags(cli: PulumiCli, { org, project }: StackFilter): Promise<boolean> {
    return (await namesListed(cli, { org, project, tag: randomUUID() })).length > 0;
}

/** In the order of `names`. The next few exports run while one is read, so only those few are ever in memory. */
export function* fetchStacks(cli: PulumiCli, names: string[], options: FetchOptions): Iterable<StackSource> {
    const running: Promise<string>[] = [];
    for (const [index, name] of names.entries()) {
        for (const next of names.slice(index + running.length, index + options.parallel)) {
            const text = cli.run([
                "stack",
                "export",
                `--stack=${next}`,
                ...(options.showSecrets ? ["--show-secrets"] : []),
            ]);
            // A failure is reported when its stack's turn comes.
            text.catch(() => {});
            running.push(text);
        }
        const text = running.shift();
        yield { name, read: async () => named(toStack(parseDocument((await text) ?? "")), name) };
    }
}

/** A stack with no resources has no URN to give its name. */
function named(stack: Stack, fullName: string): Stack {
    return { ...stack, name: stack.name ?? fullName.split("/").slice(-2).join("/") };
}
