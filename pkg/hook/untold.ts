import type { Stop } from "./event.ts";
import { claimUntold } from "./memory.ts";
import { projectOf } from "./project.ts";

/** The keys that are news to this agent. Without a record, all are, unless a hook has held it already. */
export function untold({ agent, wasHeld }: Stop, folder: string, keys: readonly string[]): Set<string> {
  return (agent && claimUntold(agent, projectOf(folder), keys)) || new Set(wasHeld ? [] : keys);
}
