import { existsSync } from "node:fs";
import { join } from "node:path";
import { cached, findOnPath, run, say } from "./shell.mjs";

/**
 * The program of the conda-forge package of its name, in the tool cache. Without micromamba there may be none.
 * @param {string} name
 * @param {string} version
 * @returns {string | undefined}
 */
export function fromCondaForge(name, version) {
  const prefix = cached(`${name}-${version}`);
  const program = join(prefix, "bin", name);
  if (!existsSync(program) && findOnPath("micromamba")) {
    say(`installing ${name} ${version} from conda-forge in ${prefix}`);
    run("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", `${name}=${version}`]);
  }
  return [program].find(existsSync);
}
