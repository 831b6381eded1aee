import { filesShown } from "../core/operations.ts";
import type { Format, Report } from "../core/types.ts";
import { library } from "../project/host.ts";
import type { Project } from "../project/load.ts";
import { isInside } from "../project/paths.ts";
import type { Invocation } from "./invocation.ts";
import { jsonText } from "./output.ts";
import { pathsFrom, relocated, relocateReport } from "./relocate.ts";

/** The folder that a format's paths start from. */
export function baseFolder(format: string, { root, repository }: Pick<Project, "root" | "repository">): string {
  const cwd = process.cwd();
  if (!["sarif", "github", "gitlab", "junit", "markdown", "html"].includes(format)) return cwd;
  return repository ?? (isInside(cwd, root) ? cwd : root);
}

export function renderReport(invocation: Invocation, project: Project, report: Report, color: boolean): string {
  const { format } = invocation;
  const map = pathsFrom(baseFolder(format, project), project);
  const shown = relocateReport(report, map);
  if (format === "json") return jsonText(shown, 2);
  if (format === "jsonl") return shown.findings.map((finding) => `${jsonText(finding)}\n`).join("");

  return library.formatReport(shown, relocated(filesShown(report, project.files, format), map), {
    format: format as Format,
    color,
    verbose: invocation.has("verbose"),
    servers: relocated(project.options.servers ?? [], map),
    houseRules: project.options.houseRules,
  });
}

/** The inputs that --output could take for its own: what a scan finds is told from a report by its content. */
export function inputsOf({ files, locations }: Project): string[] {
  const kept = files.filter(({ content, role }) => role === "named" || content.length === 0);
  return kept.flatMap(({ path }) => locations.get(path) ?? []);
}
