import assert from "node:assert/strict";
import { read, REPOSITORY, run } from "./cli.mjs";

export const { version } = JSON.parse(read(REPOSITORY, "package.json"));
export const DEPENDS = { "package.json": { devDependencies: { "ax-check": version } }, "package-lock.json": "{}" };
export const WORKFLOW = ".github/workflows/ax-check.yml";
export const WHEEL = `ax_check-${version}-py3-none-any.whl`;

/** The environment in which the wheel starts init. wheel.test.mjs has the real one. */
export const fromWheel = (facts) => ({
  AX_CHECK_WHEEL: JSON.stringify({ version, tool: "uv", isOnDemand: true, url: null, ...facts }),
});

/** Sets the parts up, and gives what init printed. */
export async function setUp(root, parts, env) {
  const { code, stdout, stderr } = await run(root, ["init", "--yes", "--only", parts], { env });
  assert.equal(code, 0, stderr);
  return stdout;
}
