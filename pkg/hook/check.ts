import type { Report } from "../core/types.ts";
import { checkUnpushed } from "../since/unpushed.ts";
import type { Stop } from "./event.ts";

/** What to tell the agent, if anything. A clean tree loads nothing more. */
export async function checkWork(stop: Stop): Promise<string | undefined> {
  const reports = new Map<string, Report>();
  // All checks come first: nothing may be noted as told if one of them then fails.
  for (const folder of stop.folders) {
    const report = await checkUnpushed(folder, stop.startedMs);
    if (report?.findings.length) reports.set(folder, report);
  }
  return reports.size > 0 ? (await import("./news.ts")).newsFor(stop, reports) : undefined;
}
