// Lays a repository out at a commit. The clone is only read, and nothing in it is run.

import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { SetupError } from "../scripts/setup/shell.mjs";
import { fetchClone, findClone } from "./clones.mjs";
import { git } from "./process.mjs";

/** The user's settings could change line ends, or start a filter that the repository's attributes name. */
const UNCONFIGURED = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

/**
 * Makes `folder` a work tree with the history up to the commit, and no ref to anything later. The caller removes it.
 * @param {{ repo: string, commit: string }} pin such as a repository's labels
 * @param {string} folder empty, or not there yet
 * @param {string} [clones] a folder of clones; without it, the repository comes from GitHub through the cache
 * @returns {Promise<string[]>} the files that are empty because the clone lacks their content
 */
export async function layOut({ repo, commit }, folder, clones) {
  const clone = clones ? findClone(repo, clones) : await fetchClone(repo, commit);
  const source = resolve(await git(["--git-dir", clone, "rev-parse", "--git-common-dir"]));
  mkdirSync(folder, { recursive: true });
  await inTree(folder, ["init", "--quiet", "--template="]);
  writeFileSync(join(folder, ".git/objects/info/alternates"), `${join(source, "objects")}\n`);
  // The clone lacks large files, as a partial one does. Nothing is fetched, since the remote has no address.
  await inTree(folder, ["config", "remote.origin.promisor", "true"]);
  if (existsSync(join(source, "shallow"))) copyFileSync(join(source, "shallow"), join(folder, ".git/shallow"));

  await inTree(folder, ["update-ref", "--no-deref", "HEAD", commit]).catch(() => {
    throw new SetupError(`the clone has no commit ${commit}`);
  });
  return checkOutHead(folder);
}

/**
 * Moves a work tree that `layOut` made to another commit.
 * @param {string} folder
 * @param {string} commit
 */
export async function moveTo(folder, commit) {
  await inTree(folder, ["update-ref", "--no-deref", "HEAD", commit]);
  // The quick way fails where the clone lacks a file's content.
  await inTree(folder, ["read-tree", "--reset", "-u", "HEAD"]).catch(() => {
    const entries = readdirSync(folder).filter((name) => name !== ".git");
    for (const name of entries) rmSync(join(folder, name), { recursive: true });
    return checkOutHead(folder);
  });
}

/** @param {string} folder */
async function checkOutHead(folder) {
  await inTree(folder, ["read-tree", "HEAD"]);
  const emptied = await stageAbsentAsEmpty(folder);
  await inTree(folder, ["checkout-index", "--all", "--force", "--index"]);
  return emptied;
}

/**
 * @param {string} cwd
 * @param {string[]} args
 * @param {string} [input]
 */
function inTree(cwd, args, input) {
  return git(args, { cwd, input, env: UNCONFIGURED });
}

/**
 * Done in the index, so that git alone writes files and any failure of the checkout is a real one.
 * @param {string} folder
 */
async function stageAbsentAsEmpty(folder) {
  const listed = await inTree(folder, ["rev-list", "--objects", "--quiet", "--missing=print", "HEAD^{tree}"]);
  const absent = new Set(listed.match(/(?<=^\?)\w+/gm));
  if (absent.size === 0) return [];

  const staged = await inTree(folder, ["ls-files", "--stage", "-z"]);
  const paths = [...staged.matchAll(/\d+ (\w+) \d\t([^\0]+)/g)].flatMap(([, id = "", path = ""]) =>
    absent.has(id) ? [path] : [],
  );
  const empty = await inTree(folder, ["hash-object", "-w", "--stdin"]);
  const entries = paths.map((path) => `100644 ${empty}\t${path}\0`);
  await inTree(folder, ["update-index", "-z", "--index-info"], entries.join(""));
  return paths;
}
