import { UserPrograms } from "../../project/programs.ts";
import type { Files } from "../files.ts";

export function adviceIfNotOnPath(files: Files, install: string): string | undefined {
  if (new UserPrograms(files.root).find("ax-check")) return undefined;
  return `ax-check is not on PATH, and the hooks do nothing until it is: ${install}`;
}
