// JSON text against serde-wasm-bindgen, for the two large things that cross the boundary.

import { createRequire } from "node:module";
import { join } from "node:path";
import { lintSurface } from "ax-check";
import { WASM_TARGET, wasmBindgen, wasmToolchain } from "../setup/rust.mjs";
import { run } from "../setup/shell.mjs";
import { interleaved, timed } from "./measure.mjs";
import { times } from "./random.mjs";
import { ratioRow } from "./rows.mjs";

const PATHS = 20_000;

/** @param {string} folder outside the package, whose scripts are all modules */
function buildProbe(folder) {
  const env = wasmToolchain();
  const target = ["--target", WASM_TARGET, "--target-dir", "target/wasm-bench"];
  run("cargo", ["build", "--locked", "--release", "--no-default-features", "--example", "boundary", ...target], {
    env,
  });
  const built = `target/wasm-bench/${WASM_TARGET}/release/examples/boundary.wasm`;
  run(wasmBindgen("wasm-bindgen", env), ["--target", "nodejs", "--out-dir", folder, built]);
  return createRequire(import.meta.url)(join(folder, "boundary.js"));
}

/**
 * @param {import("./rows.mjs").Setting} setting
 * @param {string[]} lines catalogues. Without their descriptions, they make a long report
 * @returns {import("./rows.mjs").Row[]}
 */
export function boundaryRows({ scratch, runs }, lines) {
  const probe = buildProbe(join(scratch, "boundary"));
  const tree = { paths: times(PATHS, (index) => `packages/part-${index % 200}/src/module-${index}.ts`) };
  const undescribed = lines.map((line) => line.replaceAll('"description"', '"title"'));
  const report = lintSurface(undescribed.map((content, index) => ({ path: `${index}/tools.json`, content })));
  const held = new probe.HeldReport(JSON.stringify(report));
  /**
   * @param {string} work
   * @param {() => unknown} asText
   * @param {() => unknown} asValue
   */
  const row = (work, asText, asValue) =>
    ratioRow(
      { work: `${work}, as JSON text`, peer: "serde-wasm-bindgen", limit: 1 },
      interleaved(
        runs * 3,
        () => timed(asText),
        () => timed(asValue),
      ),
    );
  return [
    row(
      `${PATHS} paths in`,
      () => probe.paths_from_text(JSON.stringify(tree)),
      () => probe.paths_from_value(tree),
    ),
    row(
      `${report.findings.length} findings out`,
      () => JSON.parse(held.as_text()),
      () => held.as_value(),
    ),
  ];
}
