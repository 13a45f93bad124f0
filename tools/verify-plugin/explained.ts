// Disagreements that are understood, and in which `scan` is right to say what it says.
import type { Explanation } from "./report";

export const EXPLANATIONS: Explanation[] = [];
