// The product's side of the comparison: the built command, on a stack export of the made-up resources.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { InputError } from "../../src/model/errors";
import { PROVIDER_TOKEN } from "../../src/model/names";
import type { Fields } from "../../src/model/values";
import { CONFIG } from "./samples";
import { urnOf } from "./sweep";

export interface Stated {
    token: string;
    inputs: Fields;
    outputs?: Fields;
    ignoreChanges?: readonly string[] | undefined;
}

/** The part of a finding in `scan`'s JSON that is compared. */
export interface Reported {
    id: string;
    policy: string;
    action?: string;
    certain: boolean;
    unchecked?: boolean;
}

const COMMAND = path.join(__dirname, "..", "..", "src", "cli", "main.js");

/** Each resource's findings, in the order given. */
export function scan(resources: Stated[], from: string, to: string): Reported[][] {
    const provider = { urn: urnOf(PROVIDER_TOKEN, "default"), id: "1", type: PROVIDER_TOKEN, custom: true };
    const entries = resources.map(({ token, inputs, outputs, ignoreChanges }, index) => {
        const managedBy = `${provider.urn}::${provider.id}`;
        return {
            urn: urnOf(token, `r${index}`),
            id: "1",
            type: token,
            custom: true,
            provider: managedBy,
            inputs,
            outputs,
            ignoreChanges,
        };
    });
    const deployment = { manifest: {}, resources: [{ ...provider, inputs: { ...CONFIG, version: from } }, ...entries] };
    const dir = mkdtempSync(path.join(tmpdir(), "verify-plugin-"));
    try {
        const file = path.join(dir, "stack.json");
        writeFileSync(file, JSON.stringify({ version: 3, deployment }));
        const args = [COMMAND, "scan", file, "--to", to, "--format", "json"];
        const { stdout, stderr } = spawnSync(process.execPath, args, {
            cwd: dir,
            encoding: "utf8",
            maxBuffer: 2 ** 29,
        });
        if (!stdout) throw new InputError(`scan gave no report: ${stderr}`);
        const report: { findings: (Reported & { urn: string })[]; unreadable: unknown[] } = JSON.parse(stdout);
        if (report.unreadable.length > 0) throw new Error(`scan could not read: ${JSON.stringify(report.unreadable)}`);
        const byUrn = new Map(entries.map(({ urn }): [string, Reported[]] => [urn, []]));
        for (const { urn, id, policy, action, certain, unchecked } of report.findings) {
            if (unchecked) throw new InputError(`scan did not check everything: ${id}`);
            byUrn.get(urn)?.push({ id, policy, action, certain });
        }
        return [...byUrn.values()];
    } finally {
        rmSync(dir, { recursive: true });
    }
}
