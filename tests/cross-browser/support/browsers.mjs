import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, describe } from "node:test";
import { Builder } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { ensureFirefox, ensureWebKit } from "../../../scripts/setup/other-browsers.mjs";

export { By, Key, until } from "selenium-webdriver";

/** Starts a driver on loopback, and a browser through it. What must be stopped goes into `stops`. */
async function startSession(program, capabilities, stops, { args = [], env = process.env } = {}) {
  const port = await findFreePort();
  const hostname = "127.0.0.1";
  const service = new DriverService(program, {
    hostname,
    port,
    env,
    args: [`--host=${hostname}`, `--port=${port}`, ...args],
  });
  stops.push(() => service.kill());
  const server = await service.start();
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities(capabilities)
    .build();
  stops.push(() => driver.quit());
  return driver;
}

async function startDisplay(xvfb, stops) {
  const flags = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x1000x24"];
  const server = spawn(xvfb, flags, { stdio: ["ignore", "pipe", "ignore"] });
  stops.push(() => server.kill());
  const [number] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });
  return `:${String(number).trim()}`;
}

const BROWSERS = {
  Firefox(stops) {
    const { firefox, geckodriver } = ensureFirefox();
    const capabilities = { browserName: "firefox", "moz:firefoxOptions": { binary: firefox, args: ["-headless"] } };
    // Any free port, so that test files can run side by side.
    return startSession(geckodriver, capabilities, stops, { args: ["--websocket-port=0"] });
  },
  async WebKit(stops) {
    const { webkitDriver, xvfb } = ensureWebKit();
    const env = { ...process.env, DISPLAY: await startDisplay(xvfb, stops), GDK_BACKEND: "x11" };
    return startSession(webkitDriver, { browserName: "MiniBrowser" }, stops, { env });
  },
};

/**
 * Declares the tests of `define(open)` once for each browser. `await open(url)` loads a page afresh, and gives
 * Selenium's `WebDriver`. The tests of a browser share its profile, and so the storage of an origin.
 */
export function inEachBrowser(define) {
  for (const [name, start] of Object.entries(BROWSERS)) {
    describe(name, () => {
      const stops = [];
      let driver;
      before(async () => {
        driver = await start(stops);
        await driver.manage().window().setRect({ width: 1440, height: 900 });
      });
      after(async () => {
        // A browser that has crashed cannot quit, and its driver must still be stopped.
        for (const stop of stops.toReversed()) await Promise.allSettled([stop()]);
      });
      define(async (url) => {
        // A change of fragment alone would keep the page.
        await driver.get("about:blank");
        await driver.get(url);
        return driver;
      });
    });
  }
}
