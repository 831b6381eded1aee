import { isRoot } from "./browser.mjs";
import { capture, findOnPath, run, say, SetupError } from "./shell.mjs";

/**
 * A program on PATH. For root on Debian, one that is missing is installed.
 * @param {string} program
 * @param {string[]} debianPackages
 * @returns {string}
 */
export function ensureProgram(program, ...debianPackages) {
  if (!findOnPath(program) && isRoot && findOnPath("apt-get")) {
    say(`installing Debian's ${debianPackages.join(" and ")}`);
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    // One unreachable source fails the update, though the others may have the package.
    capture("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", ...debianPackages], { env });
  }
  const path = findOnPath(program);
  if (path) return path;
  throw new SetupError(
    `the tests need ${program} on PATH. On Debian, run \`sudo apt-get install ${debianPackages.join(" ")}\``,
  );
}
