/**
 * A path as the core writes it in findings and edits.
 * @internal
 */
export function reportedPath(path: string): string {
  return path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
}
