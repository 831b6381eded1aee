import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { isHouseRule } from "../core/house-rule.ts";
import type { Baseline, BaselineEntry, Report } from "../core/types.ts";
import { readBaseline } from "../project/baseline.ts";
import { assertNoLinkLeaves } from "../project/confinement.ts";
import { causeOf, UserError } from "../project/errors.ts";
import { library } from "../project/host.ts";
import type { Project } from "../project/load.ts";
import { openDisk } from "../project/node-file-system.ts";
import { isVirtual } from "../project/paths.ts";
import { resolveRules } from "../project/rule-selection.ts";
import { writeAtomically } from "../project/write-file.ts";
import { jsonText } from "./output.ts";
import { counted } from "./table.ts";
import { note } from "./terminal.ts";

function earlierEntries(file: string): BaselineEntry[] {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return [];
  try {
    return readBaseline(openDisk(), resolve(file), file).findings;
  } catch (error) {
    throw new UserError(`${file} exists and does not read as a baseline, so it is left as it is`, { cause: error });
  }
}

/** The names that do not resolve, if only history could have told whether they are stale and it was not all read. */
function unsettledNames({ files, options }: Project): Set<string | undefined> {
  if (options.history && !options.history.gap) return new Set();
  // A history, even an empty one, has the core look at every kind of mention.
  const asked = { ...options, history: options.history ?? {}, candidates: true };
  const { candidates = [] } = library.inspectSurface(files, asked);
  return new Set(candidates.flatMap(({ name, unknown }) => (unknown ? [] : name)));
}

/** Whether this run would have reported an entry's finding, if the fault were still there. */
function coverage(project: Project, report: Report): (entry: BaselineEntry) => boolean {
  const { root, files, options, lintsSnapshots } = project;
  const unsettled = unsettledNames(project);
  const selected = options.only && new Set(resolveRules(options.only, options));
  const idle = new Set([...(options.disable ?? []), ...report.skipped.flatMap(({ rule, path }) => (path ? [] : rule))]);
  const checked = new Set([
    ...files.flatMap(({ path, role }) => (role === "context" ? [] : path)),
    ...report.observations.flatMap(({ server }) =>
      ["", "/prompts", "/instructions"].map((part) => `mcp:${server}${part}`),
    ),
    ...report.findings.map(({ path }) => path),
  ]);
  if (!lintsSnapshots) for (const { path } of options.snapshots ?? []) checked.delete(path ?? "");
  return ({ rule, path, subject }) => {
    const isGone = !isVirtual(path) && !existsSync(join(root, path));
    const ran = (selected ? selected.has(rule) : !rule.startsWith("AXC-V")) && !idle.has(rule);
    const isInReach =
      checked.has(path) || (isHouseRule(rule) && options.houseFolders?.some((one) => path.startsWith(one)));
    return (ran && Boolean(isInReach) && !unsettled.has(subject)) || (isGone && !checked.has(path));
  };
}

const keyOf = ({ path, rule, fingerprint }: BaselineEntry) => [path, rule, fingerprint].join("\0");

/** What the file accepts, and this run could not check, is kept. */
export function writeBaseline(file: string, project: Project, report: Report): Baseline {
  const isCovered = coverage(project, report);
  const kept = earlierEntries(file).filter((entry) => !isCovered(entry));
  const fresh = library.createBaseline(report);
  // Of two entries for one fault, the one with the higher count comes last, and stays.
  const all = [...kept, ...fresh.findings].toSorted((a, b) => a.count - b.count);
  const entries = new Map(all.map((entry) => [keyOf(entry), entry]));
  const baseline = { ...fresh, findings: [...entries.values()].toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)) };
  try {
    assertNoLinkLeaves(resolve(file), project.root);
    writeAtomically(resolve(file), `${jsonText(baseline, 2)}\n`);
  } catch (error) {
    throw new UserError(`cannot write ${file}: ${causeOf(error)}`, { cause: error });
  }
  const accepted = baseline.findings.reduce((sum, entry) => sum + entry.count, 0);
  note(`${file} now accepts ${counted(accepted, "finding")}. Pass it with --baseline, or name it in the config file.`);
  return baseline;
}
