import { type Browser, chromium } from "playwright-core";
import { InputError } from "../src/model/errors";
import { findOnPath } from "./cli/locate";

/** The machine's own Chromium: nothing is downloaded. */
export function launchBrowser(): Promise<Browser> {
    const executablePath = ["chromium", "chromium-browser", "google-chrome"].map(findOnPath).find(Boolean);
    if (!executablePath) throw new InputError("No Chromium on PATH. On Debian: apt-get install chromium");
    return chromium.launch({ executablePath });
}
