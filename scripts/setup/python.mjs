import { fromCondaForge } from "./conda-forge.mjs";
import { capture, SetupError } from "./shell.mjs";

const CONDA_PYTHON = "3.13";

/** Debian's Python comes without pip, and without what puts pip into a virtual environment. */
const PRINT_IF_FIT = "import sys, pip, ensurepip; assert sys.version_info >= (3, 9); print(sys.executable)";

/**
 * Python from PATH, or from conda-forge.
 * @returns {string}
 */
export function ensurePython() {
  const program =
    capture("python3", ["-c", PRINT_IF_FIT]) ??
    capture("python", ["-c", PRINT_IF_FIT]) ??
    fromCondaForge("python", CONDA_PYTHON);
  if (program) return program;
  throw new SetupError("the wheel needs Python 3.9 or later, with pip and venv. Put it on PATH, or install micromamba");
}
