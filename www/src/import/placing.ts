import { baseName } from "../format.ts";
import type { Workspace } from "../workspace/model.ts";

/**
 * A browser gives only a file's name. It is taken for a new text of the one file that has that name, or of the open one
 * among several. Any other goes to the top of the folder.
 */
export function pathFor(name: string, { files, folder }: Workspace, openPaths: readonly string[]): string {
  const namesakes = files.map(({ path }) => path).filter((path) => baseName(path) === name);
  const meant = namesakes.length === 1 ? namesakes[0] : namesakes.find((path) => openPaths.includes(path));
  return meant ?? (folder?.path ? `${folder.path}/${name}` : name);
}
