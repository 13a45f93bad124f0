// Starts the pack in the working folder, with that pack's own copy of the Pulumi SDK.
import { createRequire } from "node:module";
import path from "node:path";

createRequire(path.resolve("package.json"))("@pulumi/pulumi/cmd/run-policy-pack");
