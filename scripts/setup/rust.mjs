import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { cached, capture, findOnPath, root, run, say, SetupError } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {boolean}
 */
function hasWasmTarget(env) {
  const libraries = capture("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { env });
  return libraries !== undefined && existsSync(libraries);
}

/**
 * An environment whose cargo can build for WebAssembly.
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmToolchain() {
  if (hasWasmTarget(process.env)) return process.env;
  const prefix = cached(`rust-${CONDA_RUST}`);
  const conda = { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
  if (hasWasmTarget(conda)) return conda;

  say(`adding the Rust target ${WASM_TARGET}`);
  capture("rustup", ["target", "add", WASM_TARGET], { timeout: 300_000 });
  if (hasWasmTarget(process.env)) return process.env;
  if (findOnPath("micromamba")) {
    say(`rustup could not add it; installing Rust ${CONDA_RUST} from conda-forge in ${prefix}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]);
    if (hasWasmTarget(conda)) return conda;
  }
  throw new SetupError(`install Rust 1.95 or later, then run \`rustup target add ${WASM_TARGET}\``);
}

/**
 * The path of one of wasm-bindgen's programs, in the version that Cargo.lock names.
 * @param {"wasm-bindgen" | "wasm-bindgen-test-runner"} program
 * @param {NodeJS.ProcessEnv} env
 * @returns {string}
 */
export function wasmBindgen(program, env) {
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"))?.[1];
  const prefix = cached(`wasm-bindgen-${version}`);
  const path = join(prefix, "bin", process.platform === "win32" ? `${program}.exe` : program);
  if (!existsSync(path)) {
    say(`building wasm-bindgen ${version} in ${prefix}; this takes a few minutes, once`);
    // A debug build compiles in a third of the time, and is fast enough.
    run("cargo", ["install", "--debug", "--root", prefix, `wasm-bindgen-cli@${version}`], { env, cwd: tmpdir() });
  }
  return path;
}
