import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

/**
 * A unified diff for `git apply`. `before` is undefined for a new file, and `after` for one that is removed.
 * It has no `diff --git` line, with which git would pass it over in a subfolder of the repository.
 */
export function exactPatch(path: string, before: string | undefined, after: string | undefined): string {
  const oldName = before === undefined ? "/dev/null" : `a/${path}`;
  const newName = after === undefined ? "/dev/null" : `b/${path}`;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(oldName, newName, before ?? "", after ?? "", undefined, undefined, options);
}
