import assert from "node:assert/strict";
import { test } from "node:test";
import * as full from "ax-check";
import * as slim from "ax-check/slim";
import { Random } from "../../scripts/bench/random.mjs";
import { badSkill, goodSkill, STALE, TOOLS } from "../support/cli.mjs";

const { createWorkspace, lintSurface, rules } = full;
const SERVED = { servers: [{ name: "parcels", tools: TOOLS }] };

for (const [name, library] of Object.entries({ full, slim })) {
  test(`any run of edits gives what a fresh call gives, in the ${name} build`, () => {
    const examples = rules().map(({ example }) => example);
    const samples = examples.flatMap(({ before, after }) => [...before, ...after]);
    const random = new Random(7);
    const [workspace, held] = [library.createWorkspace(), new Map()];
    let findings = 0;
    for (let step = 0; step < 300; step++) {
      const { path, content } = random.pick(samples);
      const file = {
        path,
        content: random.pick([content, Buffer.from(content), content.slice(0, 40)]),
        role: random.pick([undefined, "found", "context"]),
      };
      const action = random.pick(["set", "set", "set", "set", "remove", "remove", "all"]);
      if (action === "remove") assert.equal(workspace.removeFile(`./${path}`), held.delete(path));
      else held.set(path, file);
      if (action === "set") workspace.setFile({ ...file, path: path.replaceAll("/", "\\") });
      if (action === "all") {
        held.delete(random.pick([...held.keys()]));
        workspace.setFiles([...held.values()]);
      }
      // Several edits may come between two checks.
      if (step % 3 === 1) continue;
      const options = { ...random.pick([{}, SERVED]), tree: { paths: ["src/index.ts"] }, minConfidence: "low" };
      const report = workspace.check(options);
      assert.deepEqual(report, library.lintSurface([...held.values()], options), `step ${step}`);
      if (step % 10 === 0)
        assert.deepEqual(workspace.inspect(options), library.inspectSurface([...held.values()], options));
      findings += report.findings.length;
    }
    assert.ok(findings > 1000, `${findings} findings`);
  });
}

test("workspaces share nothing with each other, or with the caller's bytes", () => {
  const content = Buffer.from(STALE);
  const [first, second] = [createWorkspace([{ path: "AGENTS.md", content }]), createWorkspace()];
  content.fill(32);
  assert.deepEqual(
    [first, second].map((one) => one.check({ ...SERVED, only: ["AXC-F006"] }).findings.length),
    [1, 0],
  );
});

test("a wrong argument is a TypeError that names it, and costs the workspace nothing", () => {
  const files = [{ path: "post/SKILL.md", content: badSkill("post") }];
  const workspace = createWorkspace(files);
  assert.throws(() => workspace.setFile({ path: "a.md" }), { name: "TypeError", message: /^file\.content/ });
  assert.throws(() => workspace.setFiles([files[0], {}]), { name: "TypeError", message: /^files\[1\]\.path/ });
  assert.throws(() => workspace.removeFile(files[0]), { name: "TypeError", message: /^path/ });
  assert.throws(() => workspace.check({ onyl: [] }), { name: "TypeError", message: /^options\.onyl/ });
  assert.deepEqual(workspace.check(), lintSurface(files));
});

test("its memory is level over 10,000 edits", (t) => {
  const { mock } = t.mock.method(WebAssembly, "Instance");
  const workspace = createWorkspace([{ path: "AGENTS.md", content: STALE }]);
  const edit = (step) => {
    const words = `Call \`tool_${step}\` and see \`src/file-${step}.ts\`. Then run \`npm run job${step}\`. `.repeat(
      1 + (step % 7),
    );
    const source = `server.tool("tool_${step}", "Looks up entry${step} for a caller.", run);`;
    const [path, content] = [
      ["AGENTS.md", words],
      [`skills/s${step}/SKILL.md`, goodSkill(`s${step}`, words)],
      ["server.ts", source],
    ][step % 3];
    workspace.setFile({ path, content });
    workspace.removeFile(`skills/s${step - 6}/SKILL.md`);
    workspace.check({ tree: { paths: ["src/index.ts"] } });
  };
  // What is reserved at the start would hide a small leak, so the measure is the highest byte in use.
  const used = () =>
    new Uint32Array(mock.calls[0].result.exports.memory.buffer).findLastIndex(
      (word, at, all) => word !== 0 && at < all.length - 32768,
    ) * 4;
  for (let step = 0; step < 1000; step++) edit(step);
  const early = used();
  for (let step = 1000; step < 10_000; step++) edit(step);
  assert.equal(mock.callCount(), 1);
  assert.ok(used() - early < 64 * 1024, `from ${early} to ${used()} bytes`);
});
