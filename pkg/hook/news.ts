import { relative, resolve } from "node:path";
import type { Finding, Report } from "../core/types.ts";
import { isVirtual, withSlashes } from "../project/paths.ts";
import type { Stop } from "./event.ts";
import { listCommand } from "./list-command.ts";
import { messageFor } from "./message.ts";
import { projectOf } from "./project.ts";
import { untold } from "./untold.ts";

/** What to tell the agent of the reports on its folders, if they hold a fault that it has not heard of. */
export function newsFor(stop: Stop, reports: ReadonlyMap<string, Report>): string | undefined {
  const [cwd] = stop.folders;
  const news: Finding[] = [];
  const commands: string[] = [];
  for (const [folder, { findings, change }] of reports) {
    const faults = findings.filter(({ severity }) => severity !== "info");
    const fingerprints = faults.map(({ fingerprint }) => fingerprint);
    const fresh = faults.length > 0 ? untold(stop, folder, fingerprints) : new Set();
    if (fresh.size === 0) continue;
    // In a workspace of several folders, a path has to say which one it is in.
    const located = (path: string) =>
      folder === cwd || isVirtual(path) ? path : withSlashes(relative(cwd, resolve(folder, path)));
    for (const fault of faults) if (fresh.has(fault.fingerprint)) news.push({ ...fault, path: located(fault.path) });
    commands.push(listCommand(cwd, projectOf(folder), change?.since ?? "HEAD"));
  }
  return news.length > 0 ? messageFor(news, commands.join("; ")) : undefined;
}
