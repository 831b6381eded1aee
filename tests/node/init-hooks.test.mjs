import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { folder, link, read, run, write } from "../support/cli.mjs";
import { Repo, script } from "../support/git.mjs";
import { DEPENDS, fromWheel, setUp, WHEEL } from "../support/init.mjs";
import { NEEDS_SH } from "../support/platform.mjs";

const FILES = {
  "claude-code": ".claude/settings.json",
  codex: ".codex/hooks.json",
  cursor: ".cursor/hooks.json",
  "gemini-cli": ".gemini/settings.json",
};
const CLIENTS = Object.keys(FILES).join();
const ECHO = 'read -r line; echo "$* $line"';

const commandOf = (root, client) => JSON.parse(read(root, FILES[client]).match(/"command": (".*")/)[1]);
const heard = (client) => `hook ${client === "codex" ? "--client codex " : ""}event\n`;

const pwsh = findOnPath("pwsh") && realpathSync(findOnPath("pwsh"));
const SHELLS = {
  sh: (command) => ["/bin/sh", ["-c", command]],
  // Claude Code makes this replacement.
  PowerShell: (command) => [pwsh, ["-NoProfile", "-Command", command.replace("${CLAUDE_", "${env:CLAUDE_")]],
};

for (const [name, shell] of Object.entries(SHELLS)) {
  describe(
    `the commands for agents, in ${name}`,
    { skip: NEEDS_SH.skip || (name === "PowerShell" && !pwsh && "needs pwsh") },
    () => {
      async function project(files, envOf = () => ({})) {
        const { root } = new Repo().change({ ...files, "src/a.js": "" });
        await setUp(root, CLIENTS, envOf(root));
        // Some builds of pwsh are started by a script that needs dirname.
        const tools = { git: link(findOnPath("git")), dirname: link(findOnPath("dirname")) };
        return { root, programs: folder({ ...tools, node: link(process.execPath) }) };
      }

      /** Claude Code and Codex start a hook wherever the agent works, and the others at the top. */
      function stop({ root, programs }, client) {
        const cwd = ["claude-code", "codex"].includes(client) ? join(root, "src") : root;
        const env = { PATH: programs, HOME: folder(), CLAUDE_PROJECT_DIR: root, POWERSHELL_TELEMETRY_OPTOUT: "1" };
        const options = { cwd, env, input: "event\n", encoding: "utf8" };
        const { status, stdout } = spawnSync(...shell(commandOf(root, client)), options);
        return [status, stdout];
      }

      function assertAllRun(place) {
        for (const client of Object.keys(FILES)) assert.deepEqual(stop(place, client), [0, heard(client)], client);
      }

      test("start the dev dependency", async () => {
        const place = await project(DEPENDS);
        const echo = 'console.log(...process.argv.slice(2), require("fs").readFileSync(0, "utf8").trim())';
        write(place.root, { "node_modules/ax-check/dist/cli.cjs": echo });
        assertAllRun(place);
      });

      test("start the one on PATH without the dependency", async () => {
        const place = await project({});
        script(place.programs, "ax-check", ECHO);
        assertAllRun(place);
      });

      test("give uvx the repository's wheel, and hide uv's exit code 2", async () => {
        const path = `wheels/${WHEEL}`;
        const place = await project({ [path]: "" }, (root) => fromWheel({ url: pathToFileURL(join(root, path)) }));
        script(place.programs, "uvx", `[ -f "$2" ] && shift 3; ${ECHO}; exit 2`);
        assertAllRun(place);
      });

      test("let the agent stop where ax-check is missing", async () => {
        for (const files of [DEPENDS, {}]) {
          const place = await project(files);
          for (const client of ["claude-code", "codex", "gemini-cli"]) assert.deepEqual(stop(place, client), [0, ""]);
          assert.ok([1, 127].includes(stop(place, "cursor")[0]));
        }
      });
    },
  );
}

test("no command exits 2 where `;` is an argument, as in cmd.exe", async () => {
  const { root } = new Repo();
  await setUp(root, CLIENTS);
  for (const client of Object.keys(FILES)) {
    assert.equal((await run(root, commandOf(root, client).split(" ").slice(1))).code, 0, client);
  }
});

test("Codex gets a command for Windows that neither of its shells there expands", async () => {
  const { root } = new Repo().change(DEPENDS);
  await setUp(root, "codex");
  const [{ commandWindows }] = JSON.parse(read(root, FILES.codex)).hooks.Stop[0].hooks;
  assert.match(commandWindows, /^cmd \/d \/c "[^"$`]* & node node_modules\S+ hook --client codex & exit 0"$/);
});

test("the hooks of an earlier release get no second one", async () => {
  for (const program of ["ax-check", '"$CLAUDE_PROJECT_DIR/node_modules/.bin/ax-check"']) {
    const hook = { command: `${program} hook; exit 0` };
    const { root } = new Repo().change({
      [FILES["claude-code"]]: { hooks: { Stop: [{ hooks: [hook] }] } },
      [FILES.codex]: { hooks: { Stop: [{ hooks: [hook] }] } },
      [FILES.cursor]: { version: 1, hooks: { stop: [hook] } },
      [FILES["gemini-cli"]]: { hooks: { AfterAgent: [{ hooks: [hook] }] } },
    });
    assert.match(await setUp(root, CLIENTS), /Nothing to write/);
  }
});

test("init says if there is no ax-check on PATH", async () => {
  const { root } = new Repo();
  const programs = folder();
  const advice = async () => (await run(root, ["init", "--only", "cursor"], { env: { PATH: programs } })).stdout;
  assert.match(await advice(), /not on PATH.*npm install --global ax-check/);
  script(programs, "ax-check", ECHO);
  assert.doesNotMatch(await advice(), /not on PATH/);
});
