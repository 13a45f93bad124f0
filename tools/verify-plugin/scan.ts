// The product's side of the comparison: the built command, on a stack export of the made-up resources.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { DATA_DIR } from "../../src/dataset/files";
import { InputError } from "../../src/model/errors";
import { PROVIDER_TOKEN } from "../../src/model/names";
import type { Fields } from "../../src/model/values";
import type { Versions } from "../../src/model/versions";
import { ROOT } from "../paths";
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

export interface Comparing extends Versions {
    dataDir?: string;
}

/** Each resource's findings, in the order given. */
export function scan(resources: Stated[], { from, to, dataDir = DATA_DIR }: Comparing): Reported[][] {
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
        // The command finds its dataset beside its code, so it runs from a folder of links.
        for (const name of ["dist", "node_modules", "package.json"])
            symlinkSync(path.join(ROOT, name), path.join(dir, name));
        symlinkSync(path.resolve(dataDir), path.join(dir, "data"));
        const command = ["--preserve-symlinks", "--preserve-symlinks-main", path.join(dir, "dist/src/cli/main.js")];
        const args = [...command, "scan", file, "--to", to, "--format", "json"];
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
