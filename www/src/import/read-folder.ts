import ignore, { type Ignore } from "ignore";
import { isFolder, type Folder, type LazyFile } from "./dropped-items.ts";
import { readText } from "./read-text.ts";

const NEVER_READ = new Set([".git", "node_modules"]);
const MAX_PATHS = 20_000;
const MAX_TOTAL_CHARACTERS = 100_000_000;

export interface FolderContents {
  /** Every path that git would track, binaries too. */
  tree: string[];
  files: { path: string; content: string }[];
  /** Text that could not be read, each with the reason. */
  problems: string[];
}

/** A .gitignore, and the folder that its patterns are relative to. */
type Scope = { prefix: string; patterns: Ignore };

function isIgnored(path: string, scopes: readonly Scope[]): boolean {
  for (const { prefix, patterns } of scopes.toReversed()) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

export async function readFolder(root: Folder): Promise<FolderContents> {
  const contents: FolderContents = { tree: [], files: [], problems: [] };
  let characters = 0;

  async function add(path: string, item: LazyFile): Promise<void> {
    contents.tree.push(path);
    const reading = await readText(item);
    if ("text" in reading) {
      contents.files.push({ path, content: reading.text });
      characters += reading.text.length;
    } else if (reading.problem !== "not text") contents.problems.push(`${path} (${reading.problem})`);
    if (contents.tree.length > MAX_PATHS || characters > MAX_TOTAL_CHARACTERS) {
      throw new Error("it has more than 20,000 files or 100 MB of text. Open a part of it, or run `ax-check` in it");
    }
  }

  async function walk(folder: Folder, prefix: string, outer: readonly Scope[]): Promise<void> {
    const children = (await folder.children()).toSorted((a, b) => (a.name < b.name ? -1 : 1));
    const gitignore = children.find((child) => child.name === ".gitignore");
    const reading = gitignore && !isFolder(gitignore) ? await readText(gitignore) : undefined;
    const patterns = reading && "text" in reading && ignore({ allowRelativePaths: true }).add(reading.text);
    const scopes = patterns ? [...outer, { prefix, patterns }] : outer;
    for (const child of children) {
      const path = prefix + child.name + (isFolder(child) ? "/" : "");
      if (NEVER_READ.has(child.name) || isIgnored(path, scopes)) continue;
      await (isFolder(child) ? walk(child, path, scopes) : add(path, child));
    }
  }

  await walk(root, "", []);
  return contents;
}
