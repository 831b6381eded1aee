import { statSync } from "node:fs";
import { fromCondaForge } from "./conda-forge.mjs";
import { capture, findOnPath, SetupError } from "./shell.mjs";

const CONDA_NEOVIM = "0.12.2";
const CONDA_CODE_SERVER = "4.114.0";

/**
 * `vim.lsp.config` came with 0.11.
 * @returns {string | undefined}
 */
function recentNeovimOnPath() {
  const program = findOnPath("nvim");
  const [, major, minor] = /^NVIM v(\d+)\.(\d+)/.exec((program && capture(program, ["--version"])) ?? "") ?? [];
  return Number(major) > 0 || Number(minor) >= 11 ? program : undefined;
}

/**
 * Neovim sets NVIM too, in its own terminal, to the socket of the running editor.
 * @returns {string | undefined}
 */
function chosenNeovim() {
  const chosen = process.env.NVIM;
  return chosen && !statSync(chosen, { throwIfNoEntry: false })?.isSocket() ? chosen : undefined;
}

/**
 * Neovim from the NVIM setting, from PATH, or from conda-forge.
 * @returns {string}
 */
export function ensureNeovim() {
  const program = chosenNeovim() ?? recentNeovimOnPath() ?? fromCondaForge("nvim", CONDA_NEOVIM);
  if (program) return program;
  throw new SetupError(
    "the editor tests need Neovim 0.11 or later. Put it on PATH, set NVIM to its path, or install micromamba",
  );
}

/**
 * code-server from the CODE_SERVER setting, from PATH, or from conda-forge.
 * @returns {string}
 */
export function ensureCodeServer() {
  const program =
    process.env.CODE_SERVER || findOnPath("code-server") || fromCondaForge("code-server", CONDA_CODE_SERVER);
  if (program) return program;
  throw new SetupError(
    "the extension's tests need code-server. Put it on PATH, set CODE_SERVER to its path, or install micromamba",
  );
}
