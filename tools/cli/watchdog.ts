// Preloaded into each Node process under a sandbox's CLI. A killed CLI leaves its plugins running, and a CLI
// that waits on a stuck pack ignores an interrupt, so each plugin ends itself: when its parent is gone, or
// when the sandbox withdraws its lease.
import { existsSync } from "node:fs";

const parent = process.ppid;
const lease = process.env.SANDBOX_LEASE;

setInterval(() => {
    if (process.ppid !== parent || (lease && !existsSync(lease))) process.exit(1);
}, 500).unref();
