// `npm test`: every suite, or with `npm test -- node browser` only the named ones.

import { join } from "node:path";
import { writeAtomically } from "./build/write.mjs";
import { ensureBrowser, isRoot, QUIET_FLAGS } from "./setup/browser.mjs";
import { ensureDependencies } from "./setup/dependencies.mjs";
import { buildPackage, buildPlayground } from "./setup/package.mjs";
import { WASM_TARGET, wasmBindgen, wasmToolchain } from "./setup/rust.mjs";
import { main, root, run, say, SetupError } from "./setup/shell.mjs";
import { testFolder } from "./setup/test-folder.mjs";

/** @type {import("node:child_process").StdioOptions} */
const stdio = ["ignore", "inherit", "inherit"];

function testRust() {
  run("cargo", ["test", "--locked", "--features", "codegen"], { stdio });
}

async function testWasm() {
  const { chromium, chromedriver } = await ensureBrowser();
  const toolchain = wasmToolchain();
  // Chromium refuses to start as root with its sandbox on.
  const args = [...QUIET_FLAGS, ...(isRoot ? ["--no-sandbox"] : [])];
  const capabilities = join(root, "target", "webdriver.json");
  writeAtomically(capabilities, JSON.stringify({ "goog:chromeOptions": { binary: chromium, args } }));
  const env = {
    ...toolchain,
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: wasmBindgen("wasm-bindgen-test-runner", toolchain),
    CHROMEDRIVER: chromedriver,
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
    WASM_BINDGEN_TEST_TIMEOUT: "300",
  };
  // Its own folder: this toolchain and its flags differ from the other builds', and would undo their caches.
  const target = ["--target", WASM_TARGET, "--target-dir", "target/wasm-test"];
  run("cargo", ["test", "--locked", ...target, "--no-default-features", "--test", "browser"], { env, stdio });
}

/** @type {Record<string, () => void | Promise<void>>} */
const SUITES = {
  rust: testRust,
  wasm: testWasm,
  node: () => buildPackage().then(() => testFolder("tests/node")),
  browser: () => buildPlayground().then(() => testFolder("tests/browser")),
};

await main(async () => {
  const known = Object.keys(SUITES);
  const names = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new SetupError(`no suite is named "${unknown}"; choose from ${known.join(", ")}`);

  ensureDependencies();
  const failed = [];
  for (const name of names) {
    try {
      await SUITES[name]?.();
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      say(error.message);
      failed.push(name);
    }
  }
  console.log(failed.length > 0 ? `Suites that failed: ${failed.join(", ")}` : `Suites passed: ${names.join(", ")}`);
  if (failed.length > 0) process.exitCode = 1;
});
