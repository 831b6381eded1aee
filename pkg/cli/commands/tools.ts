import type { InspectedCatalogue, InspectedTool, Inspection } from "../../core/types.ts";
import { UserError } from "../../project/errors.ts";
import { host, library } from "../../project/host.ts";
import { loadProject, type Project } from "../../project/load.ts";
import { isVirtual } from "../../project/paths.ts";
import { isCatalogueFlag } from "../catalogue-flags.ts";
import { dryRun } from "../dry-run.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { loadOptions } from "../load-options.ts";
import { Output, sanitizedJsonText } from "../output.ts";
import { pathsFrom, relocated } from "../relocate.ts";
import { inputsOf } from "../render.ts";
import { count, counted, table } from "../table.ts";
import { note, oneLine } from "../terminal.ts";
import { unreadableFiles } from "../unreadable.ts";

const MAX_GAPS = 5;

const totalTokens = (tools: readonly InspectedTool[]) => tools.reduce((sum, tool) => sum + tool.tokens, 0);

function catalogueTable(name: string, tools: readonly InspectedTool[], gaps: readonly string[]): string {
  const isOnDisk = tools.some(({ path }) => !isVirtual(path));
  const rows = tools
    .toSorted((a, b) => b.tokens - a.tokens)
    .map(({ name: tool, tokens, parameters, hasAllParameters, path, range }) => {
      const atLeast = parameters.length > 0 ? `${parameters.length} or more` : "unknown";
      return [
        oneLine(tool),
        tokens,
        hasAllParameters ? parameters.length : atLeast,
        isOnDisk ? oneLine(`${path}:${range.start.line}`) : "",
      ];
    });
  const heading = ["Tool", "Tokens", "Parameters", isOnDisk ? "Defined at" : ""];
  return [
    `${oneLine(name)}: ${counted(tools.length, "tool")}\n`,
    tools.length > 0 ? table([heading, ...rows, ["Total", totalTokens(tools)]], "  ") : "",
    ...[...new Set(gaps)].slice(0, MAX_GAPS).map((gap) => `  May lack tools: ${oneLine(gap)}\n`),
    new Set(gaps).size > MAX_GAPS ? "  There are more such places; --format json lists them.\n" : "",
    "\n",
  ].join("");
}

function text(catalogues: readonly InspectedCatalogue[], tools: readonly InspectedTool[], complete: boolean): string {
  const groups = new Map(catalogues.map(({ name }) => [name, { tools: [] as InspectedTool[], gaps: [] as string[] }]));
  for (const tool of tools) groups.get(tool.catalogue)?.tools.push(tool);
  for (const { name, gaps = [] } of catalogues) groups.get(name)?.gaps.push(...gaps);
  const tables = [...groups].map(([name, group]) => catalogueTable(name, group.tools, group.gaps));
  const total = `${counted(tools.length, "tool")}, about ${count(totalTokens(tools))} tokens`;
  return `${tables.join("")}${total}. Token counts are estimates.${complete ? "" : " The list may be incomplete."}`;
}

/** A snapshot is a copy, and would count tools twice. It is listed only if it is named, or there is nothing else. */
function inspect({ files, options }: Project): Inspection {
  const { inspectSurface } = library;
  const copies = new Set(options.snapshots?.map(({ path }) => path));
  const originals = files.filter(({ path, role }) => role === "named" || !copies.has(path));
  const inspection = inspectSurface(originals, { ...options, snapshots: [] });
  return inspection.tools.length > 0 || copies.size === 0 ? inspection : inspectSurface(files, options);
}

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { format } = invocation;
  // With a catalogue and no path, the question is about that catalogue, not about the working directory.
  const isCatalogueOnly = invocation.operands.length === 0 && invocation.flags.some(isCatalogueFlag);
  if (invocation.has("dry-run")) return dryRun(invocation, { cataloguesOnly: isCatalogueOnly });
  const since = invocation.value("since");
  if (since !== undefined) return (await import("./tool-changes.ts")).run(invocation, since);
  const options = await loadOptions(invocation);
  const project = await loadProject({ ...options, baseline: false, toolsOnly: true, cataloguesOnly: isCatalogueOnly });
  const output = new Output(invocation);
  output.protect(inputsOf(project));

  const inspection = inspect(project);
  const unreadable = unreadableFiles(project);
  for (const line of unreadable) note(line);
  if (inspection.tools.length === 0 && (inspection.catalogues.length === 0 || unreadable.length > 0)) {
    throw new UserError("nothing to read: found no tools. Name a catalogue with --stdio, --mcp, --tools or --source.");
  }
  const map = pathsFrom(process.cwd(), project);
  const tools = relocated(inspection.tools, map);
  const catalogues = relocated(inspection.catalogues, map);
  const { complete } = inspection;
  if (format === "json") output.end(sanitizedJsonText({ tools, complete, tokens: totalTokens(tools), catalogues }));
  else output.end(format === "markdown" ? host.toolTable(tools, complete) : text(catalogues, tools, complete));
  return 0;
}
