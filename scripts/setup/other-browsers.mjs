import { isRoot } from "./browser.mjs";
import { fromCondaForge } from "./conda-forge.mjs";
import { capture, findOnPath, run, say, SetupError } from "./shell.mjs";

const CONDA_GECKODRIVER = "0.37.1";

/**
 * A program on PATH. For root on Debian, one that is missing is installed.
 * @param {string} program
 * @param {string} debianPackage
 * @returns {string}
 */
function ensureProgram(program, debianPackage) {
  if (!findOnPath(program) && isRoot && findOnPath("apt-get")) {
    say(`installing Debian's ${debianPackage}`);
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    // One unreachable source fails the update, though the others may have the package.
    capture("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", debianPackage], { env });
  }
  const path = findOnPath(program);
  if (path) return path;
  throw new SetupError(`the tests need ${program} on PATH. On Debian, run \`sudo apt-get install ${debianPackage}\``);
}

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
