// What an upgrade changes for a program's source, beyond the inputs of its resources, which a policy can see too.
export { type ProgramChange, programIdOf, programPolicyOf } from "../../model/program-change";
export { ProgramFacts } from "./facts";
