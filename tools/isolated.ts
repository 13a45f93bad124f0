// Runs its arguments as a command in an empty network namespace.
import { locatePulumi } from "./cli/locate";
import { runIsolated } from "./generate/provider/isolation";
import { runMain } from "./main";

runMain(async () => {
    // A CLI that is missing can be downloaded only out here.
    await locatePulumi();
    return runIsolated(process.argv.slice(2), { stdio: "inherit" }).status === 0;
});
