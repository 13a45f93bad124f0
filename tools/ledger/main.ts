// Lists the bug fixes in upstream's changelog on which the ledger has no verdict yet.
import { InputError } from "../../src/model/errors";
import { runMain } from "../main";
import { readBugFixes } from "./changelog";
import { readLedger } from "./ledger";

const USAGE = "Usage: npm run ledger -- PATH, a CHANGELOG.md or a checkout of terraform-provider-google-beta.";

runMain(async () => {
    const [location, ...extra] = process.argv.slice(2);
    if (!location || location.startsWith("-") || extra.length > 0) throw new InputError(USAGE);
    const fixes = readBugFixes(location);
    if (fixes.length === 0) throw new InputError(`${location} lists no bug fix that the ledger covers.`);
    const judged = new Set(readLedger().map(({ key }) => key));
    const unjudged = fixes.filter(({ key }) => !judged.has(key));
    for (const { key, text } of unjudged) console.log(`${key}\t${text}`);
    console.log(`Bug fixes: ${fixes.length}. Not judged yet: ${unjudged.length}.`);
    return unjudged.length === 0;
});
