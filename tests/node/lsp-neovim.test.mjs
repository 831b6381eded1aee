import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { ensureNeovim } from "../../scripts/setup/editors.mjs";
import { root } from "../../scripts/setup/shell.mjs";
import { folder, read } from "../support/cli.mjs";
import { ENV, Repo } from "../support/git.mjs";
import { NEEDS_SH } from "../support/platform.mjs";
import { PARCELS, README, SERVER } from "../support/parcels-project.mjs";

test("Neovim, set up as the docs say, underlines, explains, fixes and renames", NEEDS_SH, async () => {
  const repo = new Repo();
  repo.commit(PARCELS);
  const home = folder({
    "init.lua": /```lua\n([^]+?)```/.exec(read(root, "docs/editors.md"))[1],
    "bin/ax-check": '#!/bin/sh\nexec "$NODE" "$CLI" "$@"\n',
  });
  chmodSync(join(home, "bin/ax-check"), 0o755);
  const env = {
    ...ENV,
    HOME: home,
    PATH: join(home, "bin") + delimiter + process.env.PATH,
    NODE: process.execPath,
    CLI: join(root, "dist/cli.cjs"),
  };
  const args = ["--headless", "-u", join(home, "init.lua"), "-l", join(root, "tests/support/neovim-session.lua")];
  const { stdout } = await promisify(execFile)(ensureNeovim(), args, { cwd: repo.root, env });

  const { hover, definition, stale } = JSON.parse(stdout);
  assert.match(hover.join("\n"), /Gives the last scan of a parcel[^]*parcel_id/);
  assert.equal(definition, "src/server.ts:7");
  assert.deepEqual(stale, { code: "AXC-F006", line: 5, isSourceUnsaved: true });
  const renamed = (text) => text.replace("track_parcel", "locate_parcel").replace("book_courier", "order_courier");
  assert.equal(read(repo.root, "README.md"), renamed(README));
  assert.equal(read(repo.root, "src/server.ts"), renamed(SERVER));
});
