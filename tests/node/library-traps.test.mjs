import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/**
 * Runs `work(library, input)` where WebAssembly may have 16 MB, so that a larger allocation is a real trap.
 * The function is sent as text, and can use nothing of this file.
 */
function withLittleMemory(work) {
  const script = `
    const input = {
      huge: "word ".repeat(4_000_000),
      small: (path) => ({ path, content: '[{ "name": "renew_loan", "description": "TODO" }]' }),
      options: { only: ["AXC-D002", "AXC-S001"] },
    };
    console.log(JSON.stringify((${work})(require("ax-check"), input)));`;
  const cwd = new URL("../..", import.meta.url);
  return JSON.parse(execFileSync(process.execPath, ["--wasm-max-mem-pages=256", "-e", script], { cwd }));
}

const places = (report) => report.findings.map(({ path, rule }) => `${path} ${rule}`);

test("a file that traps costs only that file", () => {
  const report = withLittleMemory(({ lintSurface }, { huge, small, options }) => {
    const large = (path) => ({ path, content: huge });
    return lintSurface([small("a.json"), large("b.md"), small("c.json"), large("d.md"), small("e.json")], options);
  });
  const expected = ["a.json AXC-D002", "b.md AXC-S001", "c.json AXC-D002", "d.md AXC-S001", "e.json AXC-D002"];
  assert.deepEqual(places(report), expected);
  assert.match(report.findings[1].message, /internal error/);
});

test("it does so too when a server's catalogue is among the files", () => {
  const report = withLittleMemory(({ lintSurface }, { huge, small, options }) => {
    const servers = [{ name: "books", path: "a.json" }];
    return lintSurface([small("a.json"), { path: "b.md", content: huge }], { ...options, servers });
  });
  assert.deepEqual(places(report), ["a.json AXC-D002", "b.md AXC-S001"]);
});

test("the report on such a file can be printed and fixed", () => {
  const { outputs, changed } = withLittleMemory((library, { huge, small, options }) => {
    const files = [small("a.json"), { path: "b.md", content: huge }];
    const report = library.lintSurface(files, options);
    return {
      outputs: ["text", "sarif"].map((format) => library.formatReport(report, files, { format })),
      changed: library.applyFixes(files, report),
    };
  });
  for (const output of outputs) assert.match(output, /a\.json[^]*b\.md/);
  assert.deepEqual(changed, []);
});

test("a trap that no file causes is a TrapError, and the next call works", () => {
  const { thrown, next } = withLittleMemory(({ lintSurface, TrapError }, { huge, small, options }) => {
    const result = {};
    try {
      lintSurface([small("a.json")], { servers: [{ name: "books", tools: [{ name: "read", description: huge }] }] });
    } catch (error) {
      result.thrown = { name: error.name, isTrapError: error instanceof TrapError };
    }
    return { ...result, next: lintSurface([small("a.json")], options) };
  });
  assert.deepEqual(thrown, { name: "TrapError", isTrapError: true });
  assert.deepEqual(places(next), ["a.json AXC-D002"]);
});

test("a workspace survives a trap, and takes the file back once it is mended", () => {
  const reports = withLittleMemory(({ createWorkspace }, { huge, small, options }) => {
    const workspace = createWorkspace([small("a.json")]);
    const after = (file) => (workspace.setFile(file), workspace.check(options));
    return [
      workspace.check(options),
      ...[{ path: "b.json", content: huge }, small("c.json"), small("b.json")].map(after),
    ];
  });
  assert.deepEqual(reports.map(places), [
    ["a.json AXC-D002"],
    ["a.json AXC-D002", "b.json AXC-S001"],
    ["a.json AXC-D002", "b.json AXC-S001", "c.json AXC-D002"],
    ["a.json AXC-D002", "b.json AXC-D002", "c.json AXC-D002"],
  ]);
  assert.match(reports[2].findings[1].message, /internal error/);
});
