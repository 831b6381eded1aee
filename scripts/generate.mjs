// `npm run generate`: rewrites the files that come from the Rust source. Without the setting, the same test checks them.

import { main, run } from "./setup/shell.mjs";

await main(() => {
  const env = { ...process.env, AX_CHECK_GENERATE: "1" };
  run("cargo", ["test", "--locked", "--features", "codegen", "--test", "generated"], { env });
});
