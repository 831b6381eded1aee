import { createLibrary } from "../core/operations.ts";
import type { Project } from "../project/load.ts";
import { pathsFrom } from "./relocate.ts";

/** For commands that print no findings, but must not pass over a broken file in silence. */
export function unreadableFiles(project: Project): string[] {
  const { servers, unreadable } = project.options;
  const report = createLibrary(project.engine).lintSurface(project.files, { servers, unreadable, only: ["AXC-S001"] });
  const shown = pathsFrom(process.cwd(), project);
  return report.findings.map(({ path, range: { start }, message }) => {
    return `${shown(path)}:${start.line}:${start.column}: ${message}`;
  });
}
