import { fromCondaForge } from "./conda-forge.mjs";
import { ensureProgram } from "./debian.mjs";
import { findOnPath, SetupError } from "./shell.mjs";

const CONDA_GECKODRIVER = "0.37.1";

/**
 * Finds Firefox and its driver, or installs them.
 * @returns {{ firefox: string, geckodriver: string }}
 */
export function ensureFirefox() {
  const firefox = process.env.FIREFOX || ensureProgram("firefox", "firefox-esr");
  const geckodriver =
    process.env.GECKODRIVER || findOnPath("geckodriver") || fromCondaForge("geckodriver", CONDA_GECKODRIVER);
  if (geckodriver) return { firefox, geckodriver };
  throw new SetupError(
    "the tests need geckodriver. Put it on PATH, set GECKODRIVER to its path, or install micromamba",
  );
}

/**
 * Finds WebKitGTK's driver, which brings its own browser, or installs it. That browser cannot run without a display.
 * @returns {{ webkitDriver: string, xvfb: string }}
 */
export function ensureWebKit() {
  return { webkitDriver: ensureProgram("WebKitWebDriver", "webkit2gtk-driver"), xvfb: ensureProgram("Xvfb", "xvfb") };
}
