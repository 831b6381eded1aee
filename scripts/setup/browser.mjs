import { existsSync } from "node:fs";
import { capture, findOnPath, run, runInstalled, say, SetupError } from "./shell.mjs";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_BROWSERS = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/** Keep a test browser from calling its maker's services. */
export const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const isRoot = process.getuid?.() === 0;

/**
 * The browser from the CHROMIUM setting, from PATH, or from Playwright's cache.
 * @returns {Promise<string | undefined>}
 */
export async function findChromium() {
  const installed = process.env.CHROMIUM || BROWSERS.map(findOnPath).find(Boolean) || MAC_BROWSERS.find(existsSync);
  if (installed) return installed;
  const { chromium } = await import("playwright-core");
  return [chromium.executablePath()].find(existsSync);
}

function findChromedriver() {
  return process.env.CHROMEDRIVER || findOnPath("chromedriver");
}

function installFromDebian() {
  say("installing Debian's chromium and chromium-driver");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  // One unreachable source fails the update, though the others may have the packages.
  capture("apt-get", ["update", "-qq"], { env });
  run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", "chromium", "chromium-driver"], { env });
}

function installFromPlaywright() {
  say("installing Playwright's Chromium");
  runInstalled("playwright-core/cli.js", ["install", "--no-shell", "chromium"]);
}

/**
 * Finds Chromium and its driver, or installs them.
 * @returns {Promise<{ chromium: string, chromedriver: string }>}
 */
export async function ensureBrowser() {
  /** @param {() => void} install */
  const attempt = (install) => {
    try {
      install();
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      say(error.message);
    }
  };
  if (!((await findChromium()) && findChromedriver()) && isRoot && findOnPath("apt-get")) attempt(installFromDebian);
  if (!(await findChromium())) attempt(installFromPlaywright);

  const [chromium, chromedriver] = [await findChromium(), findChromedriver()];
  if (chromium && chromedriver) return { chromium, chromedriver };
  throw new SetupError(
    `the browser tests need ${chromium ? `a ChromeDriver for ${chromium}` : "Chromium and ChromeDriver"}. ` +
      "On Debian, run `sudo apt-get install chromium chromium-driver`; " +
      "elsewhere, put them on PATH, or set CHROMIUM and CHROMEDRIVER to their paths",
  );
}
