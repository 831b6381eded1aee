import type { Baseline, BaselineEntry } from "../core/types.ts";
import type { Disk } from "./disk.ts";
import { blamingUser, UserError } from "./errors.ts";
import { host } from "./host.ts";

function isEntry(entry: Partial<BaselineEntry> | null): boolean {
  const texts = [entry?.rule, entry?.path, entry?.fingerprint];
  return texts.every((text) => typeof text === "string") && Number.isInteger(entry?.count) && Number(entry?.count) >= 0;
}

/** `shown` is the file's name in messages. */
export function readBaseline(disk: Disk, location: string, shown: string): Baseline {
  const content = disk.readRequired(location, `the baseline ${shown}`);
  const data = blamingUser(shown, () => host.parseJson({ path: shown, content })) as Partial<Baseline> | null;
  if (typeof data?.version === "number" && data.version > 1) {
    throw new UserError(`${shown} has version ${data.version}, and this ax-check reads version 1; upgrade ax-check`);
  }
  if (data?.version !== 1 || !Array.isArray(data.findings) || "summary" in data) {
    throw new UserError(`${shown} is not a baseline; --write-baseline makes one`);
  }
  const damaged = data.findings.findIndex((entry) => !isEntry(entry));
  if (damaged >= 0) throw new UserError(`${shown}: findings[${damaged}] needs a rule, path, fingerprint and count`);
  return { version: 1, findings: data.findings };
}
