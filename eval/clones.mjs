// Finds a repository's git directory: in a folder of clones, or fetched from GitHub into the cache.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cached, say, SetupError } from "../scripts/setup/shell.mjs";
import { stemOf } from "./labels.mjs";
import { git } from "./process.mjs";

/** @param {string} folder a clone, bare or not */
function gitDirectoryOf(folder) {
  if (existsSync(join(folder, ".git"))) return join(folder, ".git");
  return existsSync(join(folder, "HEAD")) ? folder : undefined;
}

/**
 * @param {string} repo
 * @param {string} clones
 */
export function findClone(repo, clones) {
  const outer = join(clones, stemOf(repo));
  const found = [outer, join(outer, "repo")].map(gitDirectoryOf).find(Boolean);
  if (!found) throw new SetupError(`${clones} holds no clone named ${stemOf(repo)}`);
  return found;
}

/**
 * Fetches the commit with its history, unless an earlier run did. It is asked for by id, as no branch may lead to it
 * any more.
 * @param {string} repo
 * @param {string} commit
 */
export async function fetchClone(repo, commit) {
  const clone = join(cached("clones"), stemOf(repo));
  /** @param {string[]} args */
  const inClone = (...args) => git(["--git-dir", clone, ...args], { env: { GIT_TERMINAL_PROMPT: "0" } });
  // Git writes the ref last, so an interrupted fetch is tried again.
  const ref = `refs/labelled/${commit}`;
  if (existsSync(clone) && (await inClone("for-each-ref", ref))) return clone;

  say(`fetching ${repo} at ${commit.slice(0, 9)}`);
  await git(["init", "--quiet", "--bare", "--template=", clone]);
  await inClone("config", "remote.origin.url", `https://github.com/${repo}.git`);
  await inClone("fetch", "--quiet", "--no-tags", "--filter=blob:limit=4m", "origin", `${commit}:${ref}`);
  return clone;
}
