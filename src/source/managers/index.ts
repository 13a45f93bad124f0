import { dotnet } from "./dotnet";
import type { Ecosystem } from "./ecosystem";
import { go } from "./go";
import { java } from "./java";
import { node } from "./node";
import { python } from "./python";
import { yaml } from "./yaml";

/** By the name of the runtime in Pulumi.yaml. */
export const ECOSYSTEMS: ReadonlyMap<string, Ecosystem> = new Map(
    Object.entries({ nodejs: node, python, go, yaml, dotnet, java }),
);
