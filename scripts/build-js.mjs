// Bundles pkg/ into dist/, and with --types writes the declarations too. It needs the glue, but no Rust.

import { join } from "node:path";
import { buildBundles } from "./build/bundles.mjs";
import { buildCommand } from "./build/command.mjs";
import { buildDeclarations } from "./build/declarations.mjs";
import { copyRulePages } from "./build/rule-pages.mjs";
import { main, root, SetupError } from "./setup/shell.mjs";

await main(async () => {
  const { failed } = await buildBundles();
  await buildCommand();
  copyRulePages(join(root, "dist"));
  if (process.argv.includes("--types")) buildDeclarations();
  if (failed) throw new SetupError("some bundles were not built");
});
