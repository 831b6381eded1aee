import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { findOnPath } from "../../scripts/setup/shell.mjs";
import { BIN, folder, run, write } from "./cli.mjs";

/** Neither the user's settings nor the variables of a git hook that runs the tests. */
export const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GIT_|PATH$)/i.test(name))),
  // Windows spells it Path.
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
};

export const GIT = findOnPath("git");

/** A real repository. Its first commit is of 2026-08-01, and each one after it is a day later. */
export class Repo {
  #day = 0;

  constructor(root = folder()) {
    this.root = root;
    if (!existsSync(join(root, ".git"))) this.git("init", "--quiet", "--template=", "--initial-branch=main");
  }

  /** What git prints, given `input`. Throws if it fails. */
  pipe(input, ...args) {
    const date = new Date(Date.UTC(2026, 7, this.#day, 12)).toISOString();
    const identity = ["AUTHOR", "COMMITTER"].flatMap((role) => [
      [`GIT_${role}_NAME`, "Test"],
      [`GIT_${role}_EMAIL`, "test@example.com"],
      [`GIT_${role}_DATE`, date],
    ]);
    const env = { ...ENV, ...Object.fromEntries(identity), PWD: this.root };
    const settings = ["-c", "maintenance.auto=false", "-c", "gc.auto=0"];
    return execFileSync(GIT, [...settings, ...args], {
      cwd: this.root,
      env,
      input,
      stdio: "pipe",
      encoding: "utf8",
    }).trim();
  }

  git(...args) {
    return this.pipe("", ...args);
  }

  /** Changes the work tree. A file or folder whose content is null is removed. */
  change(files) {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(join(this.root, path), { recursive: true });
      else write(this.root, { [path]: content });
    }
    return this;
  }

  /** Commits the work tree with these changes, and gives the commit as findings name it: "3f2a91c (2026-08-04)". */
  commit(files = {}, message = "Change") {
    this.#day++;
    this.change(files).git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this.head();
  }

  head() {
    return this.git("log", "-1", "--abbrev=7", "--format=%h (%cs)");
  }

  /** Commits the move of a file or a folder. */
  move(from, to) {
    write(this.root, { [`${to}.parent`]: "" });
    this.change({ [`${to}.parent`]: null }).git("mv", "--", from, to);
    return this.commit();
  }

  clone(...options) {
    const root = folder();
    this.git("config", "uploadpack.allowFilter", "true");
    this.git("clone", "--quiet", "--template=", ...options, pathToFileURL(this.root).href, root);
    return new Repo(root);
  }

  /** Has one of git's hooks run `ax-check --staged`. */
  guard(hook = "pre-commit") {
    const place = folder();
    script(place, hook, `exec "${process.execPath}" "${BIN}" --staged`);
    this.git("config", "core.hooksPath", place);
    return this;
  }

  /** Deletes a loose object. */
  lose(revision) {
    const id = this.git("rev-parse", revision);
    rmSync(join(this.root, ".git/objects", id.slice(0, 2), id.slice(2)));
  }
}

/** Writes a shell script. */
export function script(place, name, body) {
  const location = join(write(place, { [name]: `#!/bin/sh\n${body}\n` }), name);
  chmodSync(location, 0o755);
  return location;
}

/** A `git` that notes its arguments and then runs the real one. `env` puts it first on PATH. */
export function watchedGit() {
  const place = folder({ calls: "" });
  script(place, "git", `echo "$*" >> "${place}/calls"\nexec "${GIT}" "$@"`);
  const calls = () => readFileSync(join(place, "calls"), "utf8").split("\n").filter(Boolean);
  return { env: { PATH: place + delimiter + ENV.PATH }, calls };
}

export function committed(files) {
  const repo = new Repo();
  repo.commit(files);
  return repo;
}

export const ZONES = 'export const zones = ["north", "south", "east", "west"];\n';

/** Code that defines one function. */
export const rates = (name) => `export function ${name}(weight, zone) {\n  return weight * zone.price;\n}\n`;

/** A document with one paragraph for each argument, the first of them on line 3. */
export const doc = (...paragraphs) => `# Parcels\n\n${paragraphs.join("\n\n")}\n`;

export const GUIDE = doc("Zones are in `src/zones.js`.", "Prices come from `quoteRate()`.");

/** A repository whose AGENTS.md names a file that was moved and a function that was renamed, and what is said of them. */
export function drifted(files = {}, { repo = new Repo(), under = "" } = {}) {
  const all = { "AGENTS.md": GUIDE, "src/zones.js": ZONES, "src/rates.js": rates("quoteRate"), ...files };
  repo.commit(Object.fromEntries(Object.entries(all).map(([path, content]) => [under + path, content])));
  const moved = repo.move(`${under}src/zones.js`, `${under}src/geo/areas.js`);
  const renamed = repo.commit({ [`${under}src/rates.js`]: rates("quoteTariff") });
  const told = [
    `\`src/zones.js\` was moved to \`src/geo/areas.js\` in ${moved}.`,
    `The function \`quoteRate\` was renamed to \`quoteTariff\` in ${renamed}.`,
  ];
  return { repo, root: repo.root, told };
}

/** What is said of `drifted` without its history. */
export const UNTOLD = ["There is no `src/zones.js` in this repository."];

/** The messages of the drift rules' errors and warnings. */
export function messages({ findings }) {
  return findings
    .filter(({ rule, severity }) => rule.startsWith("AXC-F") && severity !== "info")
    .map(({ message }) => message);
}

/** All that the hook prints when an agent stops in `cwd`. */
export async function stopHook(cwd, env = {}) {
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "one", cwd });
  const { stdout, stderr } = await run(cwd, ["hook"], {
    input,
    inherit: ENV,
    env: { XDG_STATE_HOME: folder(), ...env },
  });
  return stdout + stderr;
}
