import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build } from "esbuild";
import { launchBrowser } from "../support/browser.mjs";
import { eventually, newPage } from "./support/page-checks.mjs";
import { ROOT, serveFolder } from "./support/static-site.mjs";

/** Keeps the report in state, renders on a press of the mouse too, and makes its catalogue anew each time. */
const APP = `
  import "ax-check/react";
  import { useState } from "react";
  import { flushSync } from "react-dom";
  import { createRoot } from "react-dom/client";

  window.reports = 0;
  function App({ text = "Call the \`create_order\` tool.", ...props }) {
    const [report, setReport] = useState();
    const [, setPress] = useState();
    // The limit ends a loop, so that the test fails and does not hang.
    const keep = ({ detail }) => ++window.reports < 50 && setReport(detail);
    return (
      <div onMouseDown={setPress}>
        <ax-check-preview editable catalogue={["order_create"]} onax-check-report={keep} {...props}>
          <pre>{text}</pre>
        </ax-check-preview>
        <output>{report?.summary.errors}</output>
      </div>
    );
  }
  const root = createRoot(document.querySelector("main"));
  window.show = (props) => flushSync(() => root.render(<App {...props} />));`;

/** React 18 writes each prop of a custom element as an attribute, and has no event props for one. */
const OLD_APP = `
  import "ax-check/react";
  import { flushSync } from "react-dom";
  import { createRoot } from "react-dom/client";

  const root = createRoot(document.querySelector("main"));
  window.show = (props) => flushSync(() => root.render(
    <ax-check-preview catalogue='["order_create"]' {...props}>Call the \`create_order\` tool.</ax-check-preview>,
  ));`;

const APPS = {
  19: { contents: APP },
  18: { contents: OLD_APP, alias: { react: "react-18", "react-dom": "react-dom-18" } },
};

const folder = mkdtempSync(join(tmpdir(), "ax-check-"));
let browser, site;

before(async () => {
  for (const [version, { contents, alias }] of Object.entries(APPS)) {
    const stdin = { contents, loader: "jsx", resolveDir: ROOT };
    const outfile = join(folder, `${version}.js`);
    await build({ stdin, outfile, alias, bundle: true, format: "esm", jsx: "automatic", tsconfigRaw: {} });
    writeFileSync(join(folder, `${version}.html`), `<main></main><script type="module" src="${version}.js"></script>`);
  }
  copyFileSync(join(ROOT, "dist/ax-check.slim.wasm"), join(folder, "ax-check.slim.wasm"));
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(folder)]);
});

after(async () => {
  await Promise.all([browser?.close(), site?.close()]);
  rmSync(folder, { recursive: true });
});

async function openApp(t, props, version = 19) {
  const page = await newPage(t, browser);
  await page.goto(`${site.url}${version}.html`);
  const show = (next) => page.evaluate((given) => window.show(given), next);
  await show(props);
  return { page, show, marked: () => page.locator("mark").allTextContents() };
}

test("a render with equal props checks nothing, and swallows no click", async (t) => {
  const { page } = await openApp(t, {});
  await eventually(() => page.locator("output").textContent(), "1");
  await page.locator('[part="fix"]').click();
  await eventually(() => page.locator("output").textContent(), "0");
  assert.equal(await page.evaluate(() => window.reports), 2);
});

test("an edit outlasts a render, but not new children", async (t) => {
  const { page, show, marked } = await openApp(t, {});
  await page.getByRole("textbox").fill("Call the `make_order` tool.");
  await show({ path: "AGENTS.md" });
  await eventually(marked, ["make_order"]);
  await show({ text: "Call the `new_order` tool." });
  await eventually(marked, ["new_order"]);
  await show({});
  await eventually(marked, ["create_order"]);
});

for (const version of Object.keys(APPS)) {
  test(`in React ${version}, \`editable\` follows its prop, and a misspelt prop is named`, async (t) => {
    const { page, show, marked } = await openApp(t, { editable: false }, version);
    await eventually(marked, ["create_order"]);
    for (const editable of [false, true, false]) {
      await show({ editable });
      assert.equal(await page.getByRole("textbox").count(), Number(editable));
    }
    await show({ catalog: ["order_create"] });
    assert.match(await page.locator('[part="failure"]').textContent(), /catalog is not a setting/);
  });
}

test("a prop that is removed goes back to its default", async (t) => {
  const props = { path: "AGENTS.md", value: "Call the `make_order` tool.", options: '{"disable":["AXC-F"]}' };
  const { page, show, marked } = await openApp(t, props);
  await eventually(() => page.locator('[part="status"]').textContent(), "No findings");
  await show({});
  await eventually(marked, ["create_order"]);
  assert.match(await page.locator('[part="header"]').textContent(), /^README\.md/);
});
