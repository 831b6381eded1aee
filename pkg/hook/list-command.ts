import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { oneLine } from "../cli/terminal.ts";
import { upwards, withSlashes } from "../project/paths.ts";
import { realLocation } from "../project/targets.ts";

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${oneLine(text).replaceAll("'", "'\\''")}'`;
}

/** What an agent in `cwd` can run for the whole report on a project's work since a commit. */
export function listCommand(cwd: string, project: string, since: string): string {
  const isLocal = [...upwards(cwd)].some((above) => existsSync(join(above, "node_modules", ".bin", "ax-check")));
  const route = withSlashes(relative(realLocation(cwd), project));
  // A bare name could be taken for a command or a flag.
  const operand = route && ` ${shellWord(route.startsWith("..") ? route : `./${route}`)}`;
  return `${isLocal ? "npx " : ""}ax-check${operand} --since ${since}`;
}
