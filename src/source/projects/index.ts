// Finds Pulumi projects, and reads what lies around their code: manifests, lock files and stack config.
export type { Project } from "./project";
export type { StackConfig } from "./stack-config";
