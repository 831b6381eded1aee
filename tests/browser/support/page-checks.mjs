import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import axe from "axe-core";

/** Markup that leaves a trace if anything parses it. */
export const MARKUP = "<img src=x onerror=window.injected=1><b id=injected>bold</b>";

/** Waits until `read` gives `expected`, and fails with the difference if it never does. */
export async function eventually(read, expected) {
  let actual = await read();
  for (let tries = 0; tries < 300 && !isDeepStrictEqual(actual, expected); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    actual = await read();
  }
  assert.deepEqual(actual, expected);
}

export async function assertNothingInjected(page) {
  assert.equal(await page.locator('#injected, img[src="x"]').count(), 0);
  assert.equal(await page.evaluate(() => window.injected), undefined);
}

export async function assertAccessible(page, where) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
  );
  assert.deepEqual(found, [], `${where}:\n${found.join("\n")}`);
}

/** A page in a profile of its own. The test fails if the page throws. */
export async function newPage(t, browser, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    reducedMotion: "reduce",
    ...options,
  });
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}
