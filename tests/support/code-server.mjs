import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ensureCodeServer } from "../../scripts/setup/editors.mjs";
import { write } from "./cli.mjs";

const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "typescript.disableAutomaticTypeAcquisition": true,
  "chat.disableAIFeatures": true,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "editor.minimap.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  // Edits must stay unsaved until a test saves them.
  "files.autoSave": "off",
};

function listeningAddress(child) {
  return new Promise((resolve, reject) => {
    let log = "";
    const note = (chunk) => {
      log += chunk;
      const [, address] = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log) ?? [];
      if (address) resolve(address);
    };
    child.stdout.on("data", note);
    child.stderr.on("data", note);
    child.once("error", reject).once("exit", () => reject(new Error(`code-server ended:\n${log}`)));
  });
}

/** A code-server on a free loopback port, with the extension installed and a home of its own. The caller stops it. */
export async function startCodeServer(vsix) {
  const program = ensureCodeServer();
  // No space in this path, as conda-forge's launcher splits its arguments.
  const home = mkdtempSync(join(tmpdir(), "ax-check-code-"));
  const password = randomUUID();
  write(home, {
    "config.yaml": `auth: password\npassword: ${password}\n`,
    "data/User/settings.json": SETTINGS,
    "extension.vsix": readFileSync(vsix),
  });
  const places = [
    "--config",
    "config.yaml",
    "--user-data-dir",
    join(home, "data"),
    "--extensions-dir",
    join(home, "extensions"),
  ];
  // Nothing else is inherited: code-server acts on PORT, GITHUB_TOKEN and the variables of a surrounding editor.
  const env = {
    // conda-forge's launcher takes `node` from PATH, and needs the one beside it.
    PATH: dirname(program) + delimiter + process.env.PATH,
    HOME: home,
    TMPDIR: home,
    EXTENSIONS_GALLERY: "{}",
  };
  const quiet = ["--disable-telemetry", "--disable-update-check"];
  await promisify(execFile)(program, [...places, ...quiet, "--install-extension", join(home, "extension.vsix")], {
    cwd: home,
    env,
  });

  const flags = [...places, ...quiet, "--disable-proxy", "--bind-addr", "127.0.0.1:0"];
  // A process group of its own, so that its extension hosts and language servers end with it.
  const child = spawn(program, flags, { cwd: home, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const origin = await listeningAddress(child);
  const kill = () => process.kill(-child.pid, "SIGKILL");
  const interrupt = () => process.exit(130);
  process.once("exit", kill).once("SIGINT", interrupt).once("SIGTERM", interrupt);

  async function stop() {
    process.off("exit", kill).off("SIGINT", interrupt).off("SIGTERM", interrupt);
    kill();
    await once(child, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  return { origin, password, stop };
}
