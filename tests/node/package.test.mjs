// The package as users get it: packed, then installed outside the checkout. See also scripts/check-git-install.mjs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { npmCommand } from "../../scripts/setup/dependencies.mjs";
import { findOnPath, root } from "../../scripts/setup/shell.mjs";
import { userEnv } from "../support/user-env.mjs";
import { IF_SHIPPED } from "../support/cli.mjs";
import { NEEDS_SH } from "../support/platform.mjs";

const gitUrl = process.env.AX_CHECK_GIT_URL;
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "ax-check-package-"));
const tarball = join(scratch, `ax-check-${manifest.version}.tgz`);
const project = join(scratch, "my project");
const installed = join(project, "node_modules", "ax-check");
const programs = join(scratch, "bin");

const withoutRust = { ...userEnv, PATH: programs };

function run(program, args, { status = 0, ...options } = {}) {
  const result = spawnSync(program, args, { cwd: project, env: withoutRust, encoding: "utf8", ...options });
  assert.equal(result.status, status, `${program} ${args.join(" ")}\n${result.error ?? result.stdout + result.stderr}`);
  return result.stdout;
}

const devTool = (name, args) => run(join(root, "node_modules", ".bin", name), args, { env: userEnv });
const command = (args, options) => run(join(project, "node_modules", ".bin", "ax-check"), args, options);
const script = (type, code) => run(process.execPath, [`--input-type=${type}`, "-e", code]).trim();

const STRICT = { strict: true, exactOptionalPropertyTypes: true, noEmit: true };

/** `Refusing` gives the names of the optional members that do not take undefined. */
const REFUSING = `
  type Refusing<T> = T extends unknown
    ? { [K in keyof T]-?: {} extends Pick<T, K> ? (Record<K, undefined> extends Pick<T, K> ? never : K) : never }[keyof T]
    : never;
  type None<T extends never> = T;`;

/** As an ES module and as CommonJS, with no DOM types. */
function assertCompilesInNode(code) {
  const files = ["user.mts", "user.cts"];
  for (const name of files) writeFileSync(join(project, name), code);
  const typeRoots = [join(root, "node_modules", "@types")];
  const compilerOptions = { ...STRICT, module: "node16", lib: ["es2022"], types: ["node"], typeRoots };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  assert.equal(devTool("tsc", []), "");
}

before(() => {
  if (NEEDS_SH.skip) return;
  mkdirSync(programs);
  symlinkSync(process.execPath, join(programs, "node"));
  for (const name of ["npm", "sh"]) symlinkSync(findOnPath(name), join(programs, name));

  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true }');
  const tool = { name: "renew_loan", description: "TODO", inputSchema: { type: "object" } };
  writeFileSync(join(project, "tools.json"), JSON.stringify([tool]));

  const install = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
  if (gitUrl) {
    run(...npmCommand([...install, gitUrl]), { env: userEnv });
  } else {
    // dist/ is built already, and other tests are reading it.
    run(...npmCommand(["pack", "--ignore-scripts", "--pack-destination", scratch]), { cwd: root });
    run(...npmCommand([...install, tarball]));
  }
});

after(() => rmSync(scratch, { recursive: true, force: true }));

describe("the tarball", { skip: NEEDS_SH.skip || (gitUrl && "installing from git") }, () => {
  test("publint has nothing to say", () => {
    assert.match(devTool("publint", ["run", tarball, "--strict"]), /All good/);
  });

  test("it is under 4 MB", IF_SHIPPED, () => {
    assert.ok(statSync(tarball).size < 4_000_000, `${statSync(tarball).size} bytes`);
  });

  test("its types are right for every way to load it", () => {
    // The widget is for browsers, so it is an ES module alone; the other exports hold no code.
    const report = (args) => JSON.parse(devTool("attw", [tarball, "--format", "json", ...args])).analysis;
    assert.deepEqual(report(["--entrypoints", ".", "slim", "node", "remark", "markdown-it"]).problems, []);
    assert.ok(report(["--entrypoints", "widget", "react", "--profile", "esm-only"]).types);
  });
});

describe("installed in a folder with a space in its name, and run with no Rust", NEEDS_SH, () => {
  const contents = () =>
    readdirSync(installed, { recursive: true }).filter((path) => statSync(join(installed, path)).isFile());

  test("it holds the build, the licence and the schema, and nothing of the machine that built it", () => {
    const outside = contents().filter((path) => !/^(dist|node_modules)\/|^README/.test(path));
    assert.deepEqual(outside.toSorted(), ["LICENSE", "config.schema.json", "package.json"]);
    const naming = contents().filter((path) => {
      const content = readFileSync(join(installed, path));
      return content.includes(join(root, "pkg")) || content.includes(join(homedir(), ".cargo"));
    });
    assert.deepEqual(naming, []);
  });

  test("it loads only itself and its dependencies, and each of those", () => {
    const LOADED =
      /(?:^import .*|^} from |\b(?:require|import)\(|createRequire\)?\([\w.]+\)\()"((?:@[\w-]+\/)?\w[\w-]*)["/]/gm;
    const scripts = contents().filter((path) => /^dist\/.*\.c?js$/.test(path));
    const loaded = scripts.flatMap((path) => [...readFileSync(join(installed, path), "utf8").matchAll(LOADED)]);
    assert.deepEqual(
      new Set(loaded.map(([, name]) => name)),
      new Set([manifest.name, ...Object.keys(manifest.dependencies)]),
    );
  });

  test("the command runs, and its version is the package's and the crate's", () => {
    assert.ok(command(["--version"]).includes(manifest.version));
    assert.equal(/^version = "(.+)"/m.exec(readFileSync(join(root, "Cargo.toml"), "utf8"))[1], manifest.version);
    assert.match(command(["tools.json"], { status: 1 }), /AXC-D002/);
  });

  test("the command finds its worker threads", () => {
    const line = '{ "tools": [{ "name": "renew_loan", "description": "TODO" }] }\n';
    writeFileSync(join(scratch, "registry.jsonl"), line.repeat(500));
    const output = command(["lint", "registry.jsonl", "--format", "jsonl"], { cwd: scratch, status: 1 });
    assert.equal(output.split("\n").filter((finding) => finding.includes('"rule":"AXC-D002"')).length, 500);
  });

  test("the command loads both halves of the MCP SDK from its dependencies", () => {
    const { tools } = JSON.parse(command(["tools", "--stdio", "node_modules/.bin/ax-check serve", "--format", "json"]));
    assert.ok(tools.some(({ name }) => name === "verify"));
  });

  for (const [type, load] of Object.entries({ module: "await import", commonjs: "require" })) {
    test(`the library runs through ${load}`, () => {
      const code = `(async () => {
        const files = [{ path: "a.json", content: '[{ "name": "renew_loan", "description": "TODO" }]' }];
        const only = ["AXC-D002"];
        const reports = [
          (${load}("ax-check")).lintSurface(files, { only }),
          (${load}("ax-check/slim")).lintSurface(files, { only }),
          await (${load}("ax-check/node")).checkProject({ only }),
        ];
        console.log(reports.flatMap((report) => report.findings.map((finding) => finding.path)).join());
      })()`;
      assert.equal(script(type, code), "a.json,a.json,tools.json");
    });
  }

  test("TypeScript accepts a strict user with no DOM types, and refuses a wrong call", () => {
    const code = `
      import { init, lintSurface, type Report } from "ax-check";
      import { rules } from "ax-check/slim";
      import { checkProject, type Verification, verify } from "ax-check/node";
      export const ready: Promise<void> = init(new URL("file:///ax-check.wasm"));
      export const report: Report = lintSurface([{ path: "a.md", content: "" }], { only: [rules()[0].id] });
      export const later: [Promise<Report>, Promise<Verification>] = [checkProject({ paths: ["."] }), verify()];
      // @ts-expect-error
      lintSurface([], { minConfidence: "some" });`;
    assertCompilesInNode(code);
  });

  test("every optional member of the hand-written types takes undefined", () => {
    assertCompilesInNode(`${REFUSING}
      import type { ListError, ListToolsOptions, Options, SurfaceFile } from "ax-check";
      import type { Catalogue, CheckOptions } from "ax-check/node";
      type Own = Omit<CheckOptions, Exclude<keyof Options, "baseline" | "history">>;
      export type All = None<Refusing<Own | Catalogue | SurfaceFile | ListToolsOptions | Omit<ListError, keyof Error>>>;
      // @ts-expect-error
      export type Control = None<Refusing<{ name?: string }>>;`);
  });

  test("so does every optional member of the generated types", () => {
    assertCompilesInNode(`${REFUSING}
      import type { FixOptions, FormatOptions, History, Options, Override, Server, Tree } from "ax-check";
      export type All = None<Refusing<Options | FixOptions | FormatOptions | History | Override | Server | Tree>>;`);
  });

  test("TypeScript accepts the element in React's JSX, and the plugins in their hosts", () => {
    for (const name of ["@types/react", "markdown-it", "unified"]) {
      mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
      symlinkSync(join(root, "node_modules", name), join(project, "node_modules", name), "junction");
    }
    const code = `
      import markdownItAxCheck from "ax-check/markdown-it";
      import "ax-check/react";
      import remarkAxCheck from "ax-check/remark";
      import MarkdownIt from "markdown-it";
      import { unified } from "unified";
      new MarkdownIt().use(markdownItAxCheck, { editable: true });
      unified().use(remarkAxCheck).use(remarkAxCheck, { catalogue: ["a"] });
      unified().use(remarkAxCheck, { check: { failOn: "never", report: (findings) => findings[0]?.fatal } });
      document.addEventListener("ax-check-report", ({ detail }) => detail.findings);
      <ax-check-preview editable catalogue={["a"]} ref={(node) => void node?.report} onax-check-report={({ detail }) => detail.findings}>
        Text
      </ax-check-preview>;
      <ax-check-preview path={undefined} options={undefined} catalogue={{ name: undefined, tools: [] }} files={[{ path: "a.md", content: "", role: undefined }]} />;
      unified().use(remarkAxCheck, { path: undefined, editable: undefined, catalogue: undefined, files: undefined });
      // @ts-expect-error
      <ax-check-preview options={{ minConfidence: "some" }} />;
      // @ts-expect-error
      unified().use(remarkAxCheck, { editable: "yes" });`;
    writeFileSync(join(project, "site.tsx"), code);
    const compilerOptions = { ...STRICT, module: "preserve", jsx: "react-jsx", types: [] };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["site.tsx"] }));
    assert.equal(devTool("tsc", []), "");
  });

  // Last, as it removes the SDK.
  test("the MCP SDK is not loaded until a server is asked", () => {
    rmSync(join(project, "node_modules", "@modelcontextprotocol"), { recursive: true });
    assert.match(command(["tools.json"], { status: 1 }), /AXC-D002/);
    const use = "checkProject().then(({ summary }) => console.log(summary.errors > 0))";
    assert.equal(script("module", `import { checkProject } from "ax-check/node"; ${use}`), "true");
    assert.equal(script("commonjs", `require("ax-check/node").${use}`), "true");
  });
});
