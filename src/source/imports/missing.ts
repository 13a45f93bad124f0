import path from "node:path";
import type { FileProblem } from "../../model/report";
import { isInside } from "../projects/files";
import { lineAndColumn } from "../syntax/positions";
import type { Program } from "../syntax/program";

/** Imports of code outside the given folder that is not on disk, as in a partial checkout. It could use gcp. */
export function missingImports({ files, graph }: Program, root: string): FileProblem[] {
    return files.flatMap((file) =>
        file.imports.flatMap(({ module, start }) => {
            const isOutside = module.startsWith("../") && !isInside(path.resolve(file.path, "..", module), root);
            const isCode = !/\.(?![cm]?[jt]sx?$)\w+$/.test(module);
            if (!isOutside || !isCode || graph.resolve(module, file.path) !== module) return [];
            const reason = `it imports ${module}, which is outside the given folder and was not found`;
            return { file: file.path, line: lineAndColumn(file, start).line, reason };
        }),
    );
}
