// What an overview is made of: the repositories under some folders, and reports that were made elsewhere.

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { causeOf, UserError } from "../../project/errors.ts";
import { locate } from "../../project/locate.ts";
import { nodeFileSystem } from "../../project/node-file-system.ts";
import { withSlashes } from "../../project/paths.ts";
import { CONFIG_FILE } from "../../project/root.ts";
import { realLocation } from "../../project/targets.ts";

export interface Input {
  kind: "repository" | "report";
  name: string;
  location: string;
  /** Why it cannot be read, if that is known already. */
  error?: string;
}

/** Deep enough for host/group/subgroup/project. */
const MAX_DEPTH = 5;

const isRepository = (folder: string): boolean => existsSync(join(folder, ".git"));

function foldersIn(folder: string): string[] {
  const children = readdirSync(folder, { withFileTypes: true }).filter(
    ({ name }) => name !== ".git" && name !== "node_modules",
  );
  const folders = children.filter(
    (one) => one.isDirectory() || (one.isSymbolicLink() && isRepository(join(folder, one.name))),
  );
  return folders.map(({ name }) => join(folder, name)).toSorted();
}

function* repositoriesIn(top: string, location: string, depth: number): Generator<Input> {
  const input: Input = { kind: "repository", name: withSlashes(relative(top, location)) || basename(top), location };
  try {
    if (!isRepository(location) && (depth === 0 || !existsSync(join(location, CONFIG_FILE)))) {
      if (depth < MAX_DEPTH) for (const inner of foldersIn(location)) yield* repositoriesIn(top, inner, depth + 1);
      return;
    }
    yield input;
    // A team's own repository may have the others cloned into it.
    if (depth === 0) for (const inner of foldersIn(top).filter(isRepository)) yield* repositoriesIn(top, inner, 1);
  } catch (error) {
    yield { ...input, error: `cannot read the folder: ${causeOf(error)}` };
  }
}

function inputsAt(typed: string): Input[] {
  const location = locate(nodeFileSystem, process.cwd(), typed);
  if (!statSync(location, { throwIfNoEntry: false })?.isDirectory()) {
    return [{ kind: "report", name: basename(location).replace(/(\.ax-check)?\.json$/i, ""), location }];
  }
  const found = [...repositoriesIn(location, location, 0)];
  if (found.length > 0) return found;
  if (existsSync(join(location, CONFIG_FILE))) return [{ kind: "repository", name: basename(location), location }];
  throw new UserError(`${typed} holds no git repository. To merge reports, name their files, as in reports/*.json`);
}

/** Each once. Those that share a name, as CI jobs' reports do, are told apart by their folders. */
export function findInputs(operands: readonly string[]): Input[] {
  const all = [...new Map(operands.flatMap(inputsAt).map((input) => [realLocation(input.location), input])).values()];
  const uses = new Map<string, number>();
  for (const { name } of all) uses.set(name, (uses.get(name) ?? 0) + 1);
  const fuller = ({ kind, location }: Input) =>
    withSlashes(relative(".", kind === "report" ? dirname(location) : location)) || ".";
  return all.map((input) => (uses.get(input.name) === 1 ? input : { ...input, name: fuller(input) }));
}
