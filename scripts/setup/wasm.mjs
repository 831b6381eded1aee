import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { WASM_TARGET, wasmToolchain } from "./rust.mjs";
import { root, runBeside, say, SetupError } from "./shell.mjs";

export const GLUE = "target/glue/glue.js";
export const WASM = { full: "dist/ax-check.wasm", slim: "dist/ax-check.slim.wasm" };

const REWRITE = ["--flatten", "--rereloop", "-Oz", "-Oz"];

/**
 * Left unmerged and sorted by name, the copies of one generic function lie together, and compress better. So does
 * code that repeats itself, which two of the skipped passes would fold.
 */
const SHRINK = [
  "--one-caller-inline-max-function-size=20",
  "--zero-filled-memory",
  "--low-memory-unused",
  ...["merge-similar-functions", "code-folding", "local-cse"].map((pass) => `--skip-pass=${pass}`),
  "-Oz",
  ...REWRITE,
  ...REWRITE,
  "--strip-producers",
  "--reorder-functions-by-name",
];

/**
 * LLVM inlines every function that has one caller, which makes each copy of a generic function unlike the others.
 * Its costs times 100, with that bonus as it is, keep this to the smallest functions and change nothing else.
 */
const KEEP_FUNCTIONS = ["instr-cost=500", "call-penalty=2500", "threshold=500"].map(
  (one) => `-Cllvm-args=-inline-${one}`,
);

/** wasm-opt's passes. The thorough ones would take minutes on the full build. */
const PASSES = { full: ["-O1", "--strip-producers", "--reorder-functions-by-name"], slim: SHRINK, quick: [] };

const PROFILES = { full: "release", slim: "small", quick: "quick" };

/**
 * @param {string} from
 * @param {string} path in dist/
 */
function install(from, path) {
  mkdirSync(join(root, "dist"), { recursive: true });
  copyFileSync(from, join(root, `${path}.new`));
  renameSync(join(root, `${path}.new`), join(root, path));
}

/**
 * @param {keyof typeof PROFILES} build
 * @returns {Promise<string>} wasm-bindgen's script for this build
 */
async function buildOne(build) {
  say(`building the ${build} WebAssembly`);
  const toolchain = wasmToolchain();
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${join(cargoHome, "registry", "src")}=crates`];
  const env = { ...toolchain, CARGO_ENCODED_RUSTFLAGS: flags.join("\u001F") };
  const profile = PROFILES[build];
  const settings = [
    "--profile",
    profile,
    ...(build === "slim" ? ["--no-default-features", "--", ...KEEP_FUNCTIONS] : []),
  ];
  const target = ["--target", WASM_TARGET, "--target-dir", "target/wasm"];
  await runBeside("cargo", ["rustc", "--lib", "--crate-type", "cdylib", "--locked", ...target, ...settings], { env });

  const folder = join(root, "target", "glue", build);
  const keepsNames = Boolean(process.env.AX_CHECK_KEEP_NAMES);
  const passes = keepsNames ? [] : PASSES[build];
  // wasm-opt needs the names, and drops them.
  const names = keepsNames || passes.length > 0 ? ["--keep-names"] : [];
  const built = `target/wasm/${WASM_TARGET}/${profile}/ax_check.wasm`;
  const bindgen = ["--locked", "--package", "bindgen", "--target-dir", "target/bindgen"];
  await runBeside("cargo", ["run", "--quiet", ...bindgen, "--", built, folder, ...names], { env: toolchain });

  const wasm = join(folder, "ax_check_bg.wasm");
  if (passes.length > 0) {
    await runBeside(process.execPath, [
      join(root, "node_modules/binaryen/bin/wasm-opt"),
      ...passes,
      "--strip-debug",
      wasm,
      "-o",
      wasm,
    ]);
  }
  for (const path of build === "quick" ? Object.values(WASM) : [WASM[build]]) install(wasm, path);
  return readFileSync(join(folder, "ax_check.js"), "utf8");
}

/**
 * The functions that a script of wasm-bindgen gives the WebAssembly, each with its body.
 * @param {string} script
 * @returns {string[]}
 */
function importsOf(script) {
  return script.match(/^( +)__wb\w+: function[^]*?^\1\}.*$/gm) ?? [];
}

/**
 * As a function, the script gives every instance its own state, so a trapped one can be replaced.
 * @param {string} script
 */
function writeGlue(script) {
  writeFileSync(join(root, GLUE), `export default function createGlue() {\n${script}\nreturn wasm_bindgen;\n}\n`);
}

/** The two builds that are tested and shipped. */
export async function buildWasm() {
  // Each spends most of its time on one core.
  const [slimScript, script] = await Promise.all([buildOne("slim"), buildOne("full")]);
  const needed = importsOf(slimScript);
  // One script serves both builds, so that a host can be given either.
  if (needed.length === 0 || !needed.every((one) => script.includes(one))) {
    throw new SetupError("the slim WebAssembly needs glue that the full one lacks");
  }
  writeGlue(script);
}

/** One lightly optimised build, in the place of both. */
export async function buildWasmQuickly() {
  writeGlue(await buildOne("quick"));
}
