import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, posix } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { lintSurface } from "ax-check";
import { build, createServer as createDevServer } from "vite";
import webpack from "webpack";
import { launchBrowser } from "../support/browser.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const FILES = [{ path: "tools.json", content: '[{ "name": "🎉", "description": "TODO" }]' }];
const EXPECTED = lintSurface(FILES);
const TYPES = { ".js": "text/javascript", ".html": "text/html", ".wasm": "application/wasm" };

const app = mkdtempSync(join(tmpdir(), "ax-check-app-"));
/** The first part of a path chooses the folder. Under "untyped", WebAssembly has the type of any other download. */
const FOLDERS = {
  dist: join(root, "dist"),
  untyped: join(root, "dist"),
  app: join(app, "dist"),
  webpack: join(app, "webpack"),
};

const server = createServer(({ url }, response) => {
  if (url === "/") return response.setHeader("Content-Type", "text/html").end("<title>Test</title>");
  const [, folder, ...path] = url.split("/");
  try {
    const content = readFileSync(join(FOLDERS[folder], ...path));
    const type = folder === "untyped" && url.endsWith(".wasm") ? "application/octet-stream" : TYPES[extname(url)];
    response.setHeader("Content-Type", type).end(content);
  } catch {
    response.writeHead(404).end();
  }
});
let browser;

/** The package is copied, since Vite pre-bundles no linked one. */
function writeApp() {
  const modules = join(app, "node_modules");
  for (const name of ["package.json", "dist"])
    cpSync(join(root, name), join(modules, "ax-check", name), { recursive: true });
  symlinkSync(join(root, "node_modules", "@modelcontextprotocol"), join(modules, "@modelcontextprotocol"), "junction");
  writeFileSync(join(app, "index.html"), '<script type="module" src="./main.js"></script>');
  writeFileSync(
    join(app, "main.js"),
    `import * as full from "ax-check";
    import * as slim from "ax-check/slim";
    import "ax-check/widget";

    window.check = async (files, entry) => {
      const { init, lintSurface } = { full, slim }[entry];
      await init();
      return lintSurface(files);
    };
    window.preview = ([{ path, content }]) => new Promise((resolve, reject) => {
      const element = Object.assign(document.createElement("ax-check-preview"), { path, value: content });
      element.addEventListener("ax-check-report", ({ detail }) => resolve(detail));
      element.addEventListener("ax-check-error", ({ detail }) => reject(detail));
      document.body.append(element);
    });`,
  );
}

before(async () => {
  assert.ok(EXPECTED.findings.length > 0);
  writeApp();
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(app, { recursive: true });
});

/** Runs `work(FILES)` in a new page. `fetched` lists the WebAssembly that the page asked for. */
async function inPage(work, path = "/") {
  const page = await browser.newPage();
  const fetched = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && fetched.push(new URL(request.url()).pathname));
  try {
    await page.goto(new URL(path, `http://127.0.0.1:${server.address().port}`).href);
    return { result: await page.evaluate(work, FILES), fetched };
  } finally {
    await page.close();
  }
}

test("before init, nothing is fetched and a call says what to do", async () => {
  const { result, fetched } = await inPage(async (files) => {
    const entry = await import("/dist/browser.js");
    return Promise.resolve(files)
      .then(entry.lintSurface)
      .catch((error) => error.message);
  });
  assert.match(result, /await init\(\)/);
  assert.deepEqual(fetched, []);
});

test("each entry fetches its own WebAssembly once, however often init is called", async () => {
  const { result, fetched } = await inPage(async (files) => {
    const reports = [];
    for (const name of ["browser", "slim-browser"]) {
      const entry = await import(`/dist/${name}.js`);
      await Promise.all([entry.init(), entry.init()]);
      await entry.init();
      reports.push(entry.lintSurface(files));
    }
    return reports;
  });
  assert.deepEqual(result, [EXPECTED, EXPECTED]);
  assert.deepEqual(fetched, ["/dist/ax-check.wasm", "/dist/ax-check.slim.wasm"]);
});

const SOURCES = {
  "a string": "address",
  "a URL": "new URL(address, location.href)",
  "a Response": "await fetch(address)",
  "the promise of a Response": "fetch(address)",
  "an ArrayBuffer": "await bytes()",
  "a Uint8Array": "new Uint8Array(await bytes())",
  "a compiled Module": "await WebAssembly.compile(await bytes())",
};
for (const [name, source] of Object.entries(SOURCES)) {
  test(`init takes ${name}, from a server that gives the wrong MIME type`, async () => {
    const { result, fetched } = await inPage(`(async () => {
      const address = "/untyped/ax-check.slim.wasm";
      const bytes = async () => (await fetch(address)).arrayBuffer();
      const entry = await import("/dist/slim-browser.js");
      await entry.init(${source});
      return entry.lintSurface(${JSON.stringify(FILES)});
    })()`);
    assert.deepEqual(result, EXPECTED);
    assert.deepEqual(fetched, ["/untyped/ax-check.slim.wasm"]);
  });
}

test("init says why it failed, and can be tried again", async () => {
  const { result } = await inPage(async (files) => {
    const entry = await import("/dist/slim-browser.js");
    const emptyModule = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
    const errors = [];
    for (const source of ["/dist/missing.wasm", "/", emptyModule, 7]) {
      errors.push(await entry.init(source).then(() => "loaded", String));
    }
    await entry.init();
    return { errors, report: entry.lintSurface(files) };
  });
  const [missing, webPage, otherProgram, number] = result.errors;
  assert.match(missing, /missing\.wasm: HTTP 404/);
  assert.match(webPage, /could not load its WebAssembly from \/: the server sent a web page/);
  assert.match(otherProgram, /not this entry's WebAssembly/);
  assert.match(number, /^TypeError: source/);
  assert.deepEqual(result.report, EXPECTED);
});

test("it runs in a worker, and a report can leave it", async () => {
  const { result } = await inPage((files) => {
    const code = `
      import { init, lintSurface } from "${location.origin}/dist/browser.js";
      await init();
      postMessage(lintSurface(${JSON.stringify(files)}));`;
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
    return new Promise((resolve, reject) => {
      worker.addEventListener("message", ({ data }) => resolve(data));
      worker.addEventListener("error", ({ message }) => reject(new Error(message)));
    });
  });
  assert.deepEqual(result, EXPECTED);
});

/** Both entries and the widget run, and each fetches one file from `folder`. */
async function assertAppWorks(address, folder) {
  const { result, fetched } = await inPage(
    async (files) => [
      await window.check(files, "full"),
      await window.check(files, "slim"),
      await window.preview(files),
    ],
    address,
  );
  assert.deepEqual(result, [EXPECTED, EXPECTED, EXPECTED]);
  assert.deepEqual(fetched.map(posix.dirname), [folder, folder, folder]);
}

test("Vite's build finds the WebAssembly with no settings", async () => {
  await build({ root: app, base: "./", configFile: false, logLevel: "error" });
  await assertAppWorks("/app/index.html", "/app/assets");
});

test("so does its dev server, which moves the scripts", async (t) => {
  const vite = await createDevServer({
    root: app,
    configFile: false,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => vite.close());
  await vite.listen();
  await assertAppWorks(vite.resolvedUrls.local[0], "/node_modules/ax-check/dist");
  assert.ok(vite.environments.client.depsOptimizer.metadata.optimized["ax-check/widget"]);
});

test("and so does webpack", async () => {
  const stats = await promisify(webpack)({
    mode: "none",
    context: app,
    entry: "./main.js",
    output: { path: FOLDERS.webpack },
    // The SDK is most of the work, and is not used here.
    externals: { "@modelcontextprotocol/client": "{}" },
  });
  assert.match(stats.toString("errors-warnings"), /compiled successfully/);
  writeFileSync(join(FOLDERS.webpack, "index.html"), '<script src="main.js"></script><body>');
  await assertAppWorks("/webpack/index.html", "/webpack");
});
