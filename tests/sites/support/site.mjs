import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { ROOT, serveFolder } from "../../browser/support/static-site.mjs";
import { closedUrl } from "../../support/servers/http.mjs";

// The tarball changes while its version does not, so no cache may outlive a run. Nor may a tool ask for its updates.
const env = { ...process.env, DOCUSAURUS_NO_PERSISTENT_CACHE: "true", NO_UPDATE_NOTIFIER: "1" };

/** A folder of tests/sites, worked through `script`, the command of its generator. Each method gives an address. */
export function siteIn(name, script) {
  const cwd = join(ROOT, "tests/sites", name);
  const command = join(cwd, "node_modules", script);
  return {
    async develop(t) {
      const { port } = new URL(await closedUrl());
      const flags = ["--host", "127.0.0.1", "--port", port, "--strictPort", "--force"];
      const server = spawn(process.execPath, [command, "dev", ...flags], { cwd, env, stdio: ["pipe", "pipe", 2] });
      const ended = once(server, "exit");
      t.after(() => server.kill() && ended);
      let output = "";
      return new Promise((resolve, reject) => {
        server.stdout.on("data", (chunk) => {
          const [, url] = /(http:\S+)\s/.exec(stripVTControlCharacters((output += chunk))) ?? [];
          if (url) resolve(url);
        });
        ended.then(() => reject(new Error(`the dev server ended:\n${output}`)), reject);
      });
    },

    async build(t, ...flags) {
      const { stdout, stderr } = await promisify(execFile)(process.execPath, [command, "build", ...flags], {
        cwd,
        env,
      });
      assert.doesNotMatch(stdout + stderr, /doesn't exist at build time|Module not found|Critical dependency/);
      const site = await serveFolder(join(cwd, "dist"));
      t.after(site.close);
      return site.url;
    },
  };
}
