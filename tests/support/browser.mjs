import { chromium } from "playwright-core";
import { findChromium, QUIET_FLAGS } from "../../scripts/setup/browser.mjs";

/** A headless Chromium, as Playwright's `Browser`. The caller closes it. */
export async function launchBrowser() {
  const executablePath = await findChromium();
  if (!executablePath) throw new Error("no Chromium found: run `npm test`, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: QUIET_FLAGS });
}
