// `npm run test:sites`: the packed tarball in real docs sites, which are too large a download for `npm test`.

import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ensureDependencies, npmCommand } from "./setup/dependencies.mjs";
import { buildPackage } from "./setup/package.mjs";
import { capture, main, root, run, SetupError } from "./setup/shell.mjs";
import { testFolder } from "./setup/test-folder.mjs";

const FOLDER = "tests/sites";
const SITES = ["vite", "vitepress", "docusaurus"];

/** @returns {string} the path of the tarball */
function pack() {
  const folder = join(root, "target");
  const name = capture(...npmCommand(["pack", "--ignore-scripts", "--pack-destination", folder]));
  if (!name) throw new SetupError("`npm pack` failed");
  return join(folder, name);
}

/**
 * Unpacked by hand, so that the site's lockfile need not know the tarball. Its dependencies are found in the root.
 * @param {string} tarball
 * @param {string} site
 */
function unpackInto(tarball, site) {
  const folder = join(site, "node_modules", "ax-check");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  run("tar", ["-xzf", tarball, "-C", folder, "--strip-components=1"]);
}

await main(async () => {
  await buildPackage();
  const tarball = pack();
  for (const name of SITES) {
    const site = join(root, FOLDER, name);
    ensureDependencies(site);
    unpackInto(tarball, site);
  }
  await testFolder(FOLDER);
});
