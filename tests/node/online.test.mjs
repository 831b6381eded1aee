import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { folder, json, link, REPOSITORY, repository } from "../support/cli.mjs";
import { NEEDS_SH } from "../support/platform.mjs";
import { closedUrl } from "../support/servers/http.mjs";
import { environmentFor, startRegistry } from "../support/servers/registry.mjs";

// The core passes on only well-formed names, so the guards behind it are reached through the module itself.
const outfile = join(REPOSITORY, "node_modules/.cache/ax-check-tests/packages.mjs");
await build({
  entryPoints: [join(REPOSITORY, "pkg/online/packages.ts")],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
const { lookUpPackages } = await import(pathToFileURL(outfile));

const python = spawnSync("python3", ["-c", "import pip, sys; print(sys.executable)"], {
  encoding: "utf8",
}).stdout?.trim();
const NEEDS_PIP = { skip: !python && "pip is not installed" };
const NEEDS_POSIX_PIP = { skip: NEEDS_PIP.skip || NEEDS_SH.skip };

const realEnvironment = process.env;
afterEach(() => (process.env = realEnvironment));

const statusByName = (name) => Number(/\d{3}$/.exec(name)?.[0] ?? 200);

/** Starts a registry, and points this process's npm and pip at it alone. */
async function useRegistry(t, answer = statusByName) {
  const registry = await startRegistry(answer);
  t.after(registry.close);
  process.env = environmentFor(registry.origin);
  return registry;
}

const lookUp = (keys, options) => lookUpPackages(keys, { cwd: folder(), timeoutMs: 120_000, ...options });

for (const [kind, options] of [
  ["npm", {}],
  ["pypi", NEEDS_PIP],
]) {
  describe(kind, options, () => {
    test("only a 404 is unpublished; a refusal or a crash has no answer", async (t) => {
      await useRegistry(t);
      const keys = ["real", "is-404", "is-401", "is-403", "is-500"].map((name) => `${kind}:${name}`);
      assert.deepEqual(await lookUp(keys), { [`${kind}:real`]: true, [`${kind}:is-404`]: false });
    });

    test("a registry that is not there gives no answer", async () => {
      process.env = environmentFor(new URL(await closedUrl()).origin);
      assert.deepEqual(await lookUp([`${kind}:real`]), {});
    });

    test("a registry that hangs gives no answer, and is not asked about every name", async (t) => {
      const registry = await useRegistry(t, () => "hang");
      const keys = Array.from({ length: 12 }, (_, index) => `${kind}:name${index}x`);
      assert.deepEqual(await lookUp(keys, { timeoutMs: 3000 }), {});
      assert.ok(registry.requests.length <= 4);
    });

    test("a name that could be an option, a path, a URL or a command is never passed on", async (t) => {
      const registry = await useRegistry(t);
      const odd = [
        "--version",
        "-r",
        "a b",
        "a;b",
        "$(a)",
        "a&b",
        "%A%",
        ".",
        "../a",
        "a/b",
        "a@1",
        "a\n",
        "",
        `${registry.origin}/a`,
      ];
      assert.deepEqual(await lookUp([...odd.map((name) => `${kind}:${name}`), "npm:a.tgz", "gem:a"]), {});
      assert.deepEqual(registry.requests, []);
    });

    test("without the program there is no answer", async (t) => {
      await useRegistry(t);
      process.env.PATH = folder();
      assert.deepEqual(await lookUp([`${kind}:real`]), {});
    });
  });
}

test("npm: the project's .npmrc names a private scope's registry, and gets no file written", async (t) => {
  await useRegistry(t, () => 404);
  const company = await startRegistry(() => 200);
  t.after(company.close);
  const cwd = folder({
    "package.json": {},
    ".npmrc": `@depot:registry=${company.origin}\ncache=./cache\nlogs-dir=./logs\n`,
  });
  assert.deepEqual(await lookUp(["npm:@depot/labels", "npm:labels"], { cwd }), {
    "npm:@depot/labels": true,
    "npm:labels": false,
  });
  assert.deepEqual(readdirSync(cwd).toSorted(), [".npmrc", "package.json"]);
});

describe("pip", NEEDS_PIP, () => {
  test("a package for another platform is published", async (t) => {
    await useRegistry(t);
    assert.deepEqual(await lookUp(["pypi:only-vax"]), { "pypi:only-vax": true });
  });

  test("a 404 is not enough while a second index refuses", async (t) => {
    await useRegistry(t, () => 404);
    const company = await startRegistry(statusByName);
    t.after(company.close);
    // Under [install], where `pip index` would not look.
    process.env.PIP_CONFIG_FILE = join(
      folder({ "pip.conf": `[install]\nextra-index-url = ${company.origin}/simple\n` }),
      "pip.conf",
    );
    assert.deepEqual(await lookUp(["pypi:real", "pypi:is-401", "pypi:is-404"]), {
      "pypi:real": true,
      "pypi:is-404": false,
    });
  });
});

describe("no program of the checked project is run", NEEDS_POSIX_PIP, () => {
  function projectWithPrograms() {
    const marker = join(folder(), "ran");
    const programs = [
      "node_modules/.bin/npm",
      "node_modules/.bin/node",
      ".venv/bin/pip",
      ".venv/bin/python3",
      "npm",
      "pip",
    ];
    const module = `open(${JSON.stringify(marker)}, "w")\n`;
    const scripts = Object.fromEntries(programs.map((path) => [path, `#!/bin/sh\n: > "${marker}"\n`]));
    const cwd = folder({ ...scripts, "pip.py": module, "sitecustomize.py": module });
    for (const path of programs) chmodSync(join(cwd, path), 0o755);
    return { cwd, marker };
  }

  test("though it comes first on PATH, or is linked from there", async (t) => {
    await useRegistry(t);
    const { cwd, marker } = projectWithPrograms();
    const links = folder({ npm: link(join(cwd, "npm")), pip: link(join(cwd, "pip")) });
    process.env.PATH = [join(cwd, "node_modules/.bin"), join(cwd, ".venv/bin"), ".", "", links, process.env.PATH].join(
      delimiter,
    );
    assert.deepEqual(await lookUp(["npm:real", "pypi:real"], { cwd }), { "npm:real": true, "pypi:real": true });
    assert.equal(existsSync(marker), false);
  });

  test("though only `python -m pip` is there, and PYTHONPATH has the project", async (t) => {
    await useRegistry(t);
    const { cwd, marker } = projectWithPrograms();
    const bin = folder({ python3: `#!/bin/sh\nexec "${python}" "$@"\n` });
    chmodSync(join(bin, "python3"), 0o755);
    Object.assign(process.env, { PATH: bin, PYTHONPATH: cwd });
    assert.deepEqual(await lookUp(["pypi:real"], { cwd }), { "pypi:real": true });
    assert.equal(existsSync(marker), false);
  });
});

describe("--online", NEEDS_PIP, () => {
  const project = () =>
    repository({ "AGENTS.md": "# Set-up\n\n```sh\nnpm install depot-labels depot-404\npip install parcel-404\n```\n" });
  const unpublished = ({ findings }) =>
    findings.filter(({ rule }) => rule === "AXC-F004").map(({ subject }) => subject);
  const isSkipped = ({ skipped }) => skipped.some(({ rule }) => rule === "AXC-F004");

  test("reports the packages that the registries lack", async (t) => {
    await useRegistry(t);
    assert.deepEqual(unpublished(await json(project(), ["drift", "--online"])), ["depot-404", "parcel-404"]);
  });

  test("says skipped when the registries refuse", async (t) => {
    await useRegistry(t, () => 403);
    const report = await json(project(), ["drift", "--online"]);
    assert.deepEqual([unpublished(report), isSkipped(report)], [[], true]);
  });

  test("asks nothing without the flag", async (t) => {
    const registry = await useRegistry(t);
    assert.ok(isSkipped(await json(project(), ["drift"])));
    assert.deepEqual(registry.requests, []);
  });
});
