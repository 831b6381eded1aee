// One input's share of an overview.

import { basename } from "node:path";
import { optionsJson, toJson } from "../../core/arguments.ts";
import { isolatingTraps } from "../../core/isolate.ts";
import { engine } from "../../core/node-engine.ts";
import { filesShown } from "../../core/operations.ts";
import type {
  FailOn,
  MarkedLine,
  OverviewFormat,
  OverviewPart,
  Report,
  RepositoryReport,
  StartUpCost,
} from "../../core/types.ts";
import { blamingUser, causeOf, UserError } from "../../project/errors.ts";
import { host } from "../../project/host.ts";
import { loadProject, type Project } from "../../project/load.ts";
import { openDisk } from "../../project/node-file-system.ts";
import type { CheckOptions } from "../../project/options.ts";
import { startUpOf } from "../../project/start-up.ts";
import type { Input } from "./inputs.ts";

export interface OverviewJob {
  input: Input;
  options: CheckOptions;
  format: OverviewFormat;
  /** The first index that its parts may take. */
  index: number;
}

export interface Part extends OverviewPart {
  failOn: FailOn | undefined;
}

function costOf(project: Project): StartUpCost | undefined {
  const { clients } = startUpOf(project, openDisk([project.root]));
  const [most] = clients.filter(({ tokens }) => tokens > 0).toSorted((a, b) => b.tokens - a.tokens);
  return most && { client: most.title, tokens: most.tokens };
}

function linesOf({ files, options }: Project, report: Report): MarkedLine[] {
  const given = [toJson(report), optionsJson({ servers: options.servers })] as const;
  return isolatingTraps(filesShown(report, files), (readable) =>
    JSON.parse(engine.withFiles(readable, undefined, (core) => core.markedLines(...given))),
  );
}

async function check({ input: { name, location }, options, format }: OverviewJob): Promise<RepositoryReport> {
  const project = await loadProject({ ...options, cwd: location });
  const report = project.check();
  const lines = format === "text" ? [] : linesOf(project, report);
  return { name, failOn: project.failOn, startUp: costOf(project), report, lines };
}

/** That of a plain run, or of an overview, which may have many repositories. */
function readReports({ name, location }: Input): RepositoryReport[] {
  const path = basename(location);
  const content = openDisk().readRequired(location, path);
  const data = blamingUser(path, () => host.parseJson({ path, content })) as Record<string, unknown> | null;
  if (Number(data?.version) > 1) throw new UserError(`${path} has version ${data?.version}; upgrade ax-check`);
  if (Array.isArray(data?.repositories)) return data.repositories;
  if (data?.summary && data.findings) return [{ name, report: data as unknown as Report, lines: [] }];
  throw new UserError(`${path} is no report; make one with ax-check overview --format json`);
}

function partOf(repository: RepositoryReport, index: number, format: OverviewFormat): Part {
  const part = engine.call((glue) => glue.overviewPart(toJson(repository), index, format));
  return { ...(JSON.parse(part) as OverviewPart), failOn: repository.failOn };
}

export function failedPart({ input, index, format }: OverviewJob, error: unknown): Part {
  return partOf({ name: input.name, error: host.sanitize(causeOf(error)), lines: [] }, index, format);
}

export async function partsOf(job: OverviewJob): Promise<Part[]> {
  try {
    if (job.input.error) throw new UserError(job.input.error);
    const repositories = job.input.kind === "report" ? readReports(job.input) : [await check(job)];
    return repositories.map((repository, nth) => partOf(repository, job.index + nth, job.format));
  } catch (error) {
    return [failedPart(job, error)];
  }
}
