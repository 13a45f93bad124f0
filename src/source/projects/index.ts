// Finds Pulumi projects, and reads what lies around their code: manifests, lock files and stack config.
export { type Conflict, Dependencies, type GcpDependency } from "./dependencies";
export { findProjects } from "./find-projects";
export type { Position, Problem, Project, TextEdit } from "./project";
export { type ConfigEntry, readStackConfigs, type StackConfig } from "./stack-config";
