// Finds Pulumi projects, and reads what lies around their code: manifests, lock files and stack config.
export { type Bump, type Conflict, Dependencies, type GcpDependency } from "./dependencies";
export { findProjects } from "./find-projects";
export type { Position, Problem, Project, TextEdit } from "./project";
export { sourcesBelow } from "./sources";
export { type ConfigEntry, readStackConfigs, type StackConfig } from "./stack-config";
