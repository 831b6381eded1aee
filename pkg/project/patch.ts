import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

/** A unified diff for `git apply`. `before` is undefined for a new file. */
export function exactPatch(path: string, before: string | undefined, after: string): string {
  const oldName = before === undefined ? "/dev/null" : `a/${path}`;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(oldName, `b/${path}`, before ?? "", after, undefined, undefined, options);
}
