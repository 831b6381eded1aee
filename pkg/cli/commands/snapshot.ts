import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { mergeServers } from "../../core/arguments.ts";
import { fullEngine } from "../../core/node-engine.ts";
import { createHostSupport, createLibrary } from "../../core/operations.ts";
import type { Observation, Server } from "../../core/types.ts";
import { causeOf, UserError } from "../../project/errors.ts";
import { host } from "../../project/host.ts";
import { loadProject, locateProject, type Project } from "../../project/load.ts";
import { withSlashes } from "../../project/paths.ts";
import type { Site } from "../../project/settings.ts";
import { SNAPSHOT_FOLDER, snapshotFileName, snapshotHeader } from "../../project/snapshots.ts";
import { writeAtomically } from "../../project/write-file.ts";
import { isCatalogueFlag } from "../catalogue-flags.ts";
import { dryRun } from "../dry-run.ts";
import type { ExitCode } from "../exit-code.ts";
import type { Invocation } from "../invocation.ts";
import { loadOptions } from "../load-options.ts";
import { Output } from "../output.ts";
import { counted } from "../table.ts";
import { note, oneLine, stdout } from "../terminal.ts";
import { unreadableFiles } from "../unreadable.ts";

/** What the core makes of one catalogue: its name, if none was given, and its size. */
function observe({ engine, files }: Project, server: Server): Observation | undefined {
  return createLibrary(engine).lintSurface(files, { servers: [server], only: ["AXC-S001"] }).observations[0];
}

/** One server for each name. */
function serversToSave(project: Project): Server[] {
  const named = (project.options.servers ?? []).map((server) => {
    return { ...server, name: server.name || (observe(project, server)?.server ?? "server") };
  });
  const { createSnapshot } = createHostSupport(fullEngine);
  return mergeServers(
    named.map(({ path, ...server }) => {
      if (!path) return server;
      if (named.filter(({ name }) => name === server.name).length === 1) return { ...server, path };
      // Only lists can be merged, and a snapshot is a catalogue's list.
      const { tools, prompts, instructions, complete } = JSON.parse(
        createSnapshot({ ...server, path }, project.files),
      ) as Server;
      return { ...server, tools, prompts, instructions, complete };
    }),
  );
}

function save(project: Project, { disk }: Site, server: Server, location: string): string {
  const shown = withSlashes(relative(process.cwd(), location));
  const textAt = (observedAt: string | undefined) =>
    createHostSupport(fullEngine).createSnapshot({ ...server, observedAt }, project.files);
  const seen = observe(project, server);
  const size = `${counted(seen?.tools ?? 0, "tool")}${seen?.complete === false ? " (the list may be incomplete)" : ""}`;

  if (existsSync(location) && statSync(location).isFile()) {
    const old = { path: snapshotFileName(server.name), content: disk.readRequired(location, shown) };
    const earlier = snapshotHeader(old);
    // In the snapshot folder it is a damaged snapshot, perhaps from a merge. Elsewhere it could be anything.
    if (!earlier && old.content.length > 0 && basename(dirname(location)) !== SNAPSHOT_FOLDER) {
      throw new UserError(`${shown} exists and is not a snapshot, so it is left as it is`);
    }
    if (earlier) {
      const unchanged = textAt(earlier.observedAt);
      if (earlier.name !== snapshotHeader({ ...old, content: unchanged })?.name) {
        throw new UserError(`${shown} is the snapshot of ${earlier.name}, not of ${server.name}; give another --name`);
      }
      // Git may have checked the file out with CRLF.
      if (host.decodeText(old).replaceAll("\r\n", "\n") === unchanged) return `${shown} is up to date: ${size}.`;
    }
  }
  const text = textAt(server.observedAt ?? new Date().toISOString());
  try {
    writeAtomically(location, text);
  } catch (error) {
    throw new UserError(`cannot write ${shown}: ${causeOf(error)}`, { cause: error });
  }
  return `Wrote ${shown}: ${size}.`;
}

export async function run(invocation: Invocation): Promise<ExitCode> {
  if (!invocation.flags.some(isCatalogueFlag)) {
    throw new UserError("snapshot needs a catalogue: --stdio, --mcp, --server, --tools or --source");
  }
  if (invocation.operands.length > 1) throw new UserError("snapshot takes one project folder at most");
  if (invocation.has("dry-run")) return dryRun(invocation, { cataloguesOnly: true });

  const options = await loadOptions(invocation);
  const { site } = locateProject(options);
  const project = await loadProject({ ...options, config: false, cataloguesOnly: true });
  const unreadable = unreadableFiles(project);
  if (unreadable.length > 0) throw new UserError(`no snapshot was written:\n${unreadable.join("\n")}`);

  const servers = serversToSave(project);
  for (const server of servers) {
    const seen = observe(project, server);
    if (seen?.tools === 0 && seen.complete === false) {
      throw new UserError(
        `no snapshot was written: no tool could be read from ${server.origin}. Start the server with --stdio or --mcp.`,
      );
    }
  }
  const file = invocation.value("output");
  if (file && servers.length > 1)
    throw new UserError("--output takes one catalogue; give them one --name to merge them");
  new Output(invocation).protect(project.locations.values());
  for (const server of servers) {
    if (file === "-") {
      const observedAt = server.observedAt ?? new Date().toISOString();
      stdout.write(createHostSupport(fullEngine).createSnapshot({ ...server, observedAt }, project.files));
    } else if (file) note(save(project, site, server, resolve(file)));
    else {
      const location = join(project.root, SNAPSHOT_FOLDER, snapshotFileName(server.name));
      stdout.write(`${oneLine(save(project, site, server, location))}\n`);
    }
  }
  return 0;
}
