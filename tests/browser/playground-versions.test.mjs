import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { read } from "../support/cli.mjs";
import { committed } from "../support/git.mjs";
import { eventually } from "./support/page-checks.mjs";
import { usePlayground } from "./support/playground.mjs";

const open = usePlayground();

/** Work like this is in users' browsers. Never regenerate it. */
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();
const saved = (version) => JSON.parse(fixture(`saved-v${version}.json`));

const STALE = "Call the `create_order` tool.\n";
const EDITED = "Be brief.\nEdited before.\n";

/** In each, AGENTS.md was edited. From version 2 on, that edit is still in the log, and CLAUDE.md is in the bin. */
async function openSaved(t, records) {
  const app = await open(t);
  await app.page.evaluate(async (all) => {
    const { target } = await new Promise((resolve) =>
      indexedDB.open("ax-check-playground", 1).addEventListener("success", resolve),
    );
    const transaction = target.result.transaction("workspaces", "readwrite");
    for (const record of all) transaction.objectStore("workspaces").put(record);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, records);
  await app.page.reload();
  await app.choose(/^Workspace/, /^shop/);
  return app;
}

for (const version of [1, 2, 3]) {
  test(`work that version ${version} saved opens whole, and takes edits`, async (t) => {
    const app = await openSaved(t, saved(version));
    await app.entry("AGENTS.md").click();
    await app.append("AGENTS.md", "More.");
    await app.page.reload();
    assert.equal(await app.download("Actions for AGENTS.md", "Download"), `${EDITED}More.`);
    await app.entry("README.md").click();
    await eventually(() => app.underlined("README.md"), ["create_order"]);
    if (version > 1) {
      await app.choose(/^Workspace/, "Bin");
      await app.button("Restore CLAUDE.md").click();
      assert.equal(await app.download("Actions for CLAUDE.md", "Download"), "Be kind.\n");
    } else {
      await app.button("Rules").click();
      assert.equal(await app.page.getByRole("slider").inputValue(), "0.65");
      assert.equal(await app.page.getByRole("switch", { name: "Run AXC-D004" }).isChecked(), false);
      assert.equal(await app.page.getByRole("switch", { name: "Show findings of low" }).isChecked(), true);
    }
  });
}

for (const [title, opening] of Object.entries({
  "work of version 1": (t) => openSaved(t, saved(1)),
  "work of version 2": (t) => openSaved(t, saved(2)),
  "a link whose sender made edits": (t) => open(t, { fragment: fixture("share-link-v3.txt") }),
})) {
  test(`the patch for ${title} starts from the text as it came, and says so`, async (t) => {
    const app = await opening(t);
    await app.entry("AGENTS.md").click();
    await app.append("AGENTS.md", "More.\n");
    await app.page.reload();
    const repo = committed({ "README.md": STALE, "AGENTS.md": EDITED });
    repo.pipe(await app.patch("All fixes"), "apply");
    assert.equal(read(repo.root, "AGENTS.md"), `${EDITED}More.\n`);
    assert.equal(read(repo.root, "README.md"), "Call the `order_create` tool.\n");
    await app.notices.getByText("Edits made before that are not in the patch").waitFor();
  });
}

test("the patch for work of version 3 starts from the folder", async (t) => {
  const app = await openSaved(t, saved(3));
  const repo = committed({ "README.md": STALE, "AGENTS.md": "Be brief.\n", "CLAUDE.md": "Be kind.\n" });
  repo.pipe(await app.patch(), "apply");
  assert.equal(repo.git("diff", "--name-status"), "M\tAGENTS.md\nD\tCLAUDE.md");
  await app.notices.getByText("The patch changes 2 files").waitFor();
  assert.doesNotMatch(await app.notices.textContent(), /Edits made before/);
});
