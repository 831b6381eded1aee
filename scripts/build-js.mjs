// Bundles pkg/ into dist/, and with --types writes the declarations too. It needs the glue, but no Rust.

import { buildBundles } from "./build/bundles.mjs";
import { buildDeclarations } from "./build/declarations.mjs";
import { main, SetupError } from "./setup/shell.mjs";

await main(async () => {
  const { failed } = await buildBundles();
  if (process.argv.includes("--types")) buildDeclarations();
  if (failed) throw new SetupError("some bundles were not built");
});
