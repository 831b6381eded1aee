import { readdirSync } from "node:fs";
import { join } from "node:path";
import { essentialWords, type ProjectServer } from "../../mcp/config/project-servers.ts";
import { describeConnection } from "../../mcp/connection.ts";
import { recordedWords } from "../../mcp/origin.ts";
import { causeOf, errorCode, UserError } from "../../project/errors.ts";
import { host } from "../../project/host.ts";
import type { Site } from "../../project/settings.ts";
import { SNAPSHOT_FOLDER, snapshotFileName, snapshotHeader } from "../../project/snapshots.ts";

/** A snapshot that the project has. A damaged one has neither a name nor an origin. */
export interface Saved {
  file: string;
  name?: string | undefined;
  origin?: string | undefined;
}

export interface NamedServer extends ProjectServer {
  /** Its snapshot's name. */
  name: string;
  origin: string;
  /** Another server's snapshot, which has the name that this one would have had. */
  kept: Saved | undefined;
}

/** Short enough for a number after them to stay in the file's name. */
const NAME_LENGTH = 32;
const QUALIFIER_LENGTH = 20;

/** Of a package or an image. It has at most three numbers, so that `user@10.0.0.5` keeps its address. */
const VERSION = /(?<=.)(?:@|==|:(?=v?\d+\.))[v^~]?\d+(?:\.\d+){0,2}(?:-[\w.]+)?$/;

function savedSnapshots({ disk, root }: Site): Saved[] {
  const folder = join(root, SNAPSHOT_FOLDER);
  try {
    return readdirSync(folder).map((file) => {
      const content = disk.readIfSmall(join(folder, file));
      return { file, ...(content && snapshotHeader({ path: file, content })) };
    });
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw new UserError(`cannot read ${SNAPSHOT_FOLDER}: ${causeOf(error)}`, { cause: error });
  }
}

/** A snapshot is committed, so it must not say where the project was checked out. */
function withoutRoot(origin: string, root: string): string {
  const escaped = root.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return origin.replace(new RegExp(`(?<=^|[\\s"'=])${escaped}(?=$|[\\s"'\\\\/])`, "g"), ".");
}

/** Equal for two origins of one server, though a package's version or an image's tag has moved on. */
function lineage(origin: string, root: string): string {
  const words = host.sanitize(withoutRoot(origin, root)).replaceAll('"', "").replaceAll("\\", "/").split(" ");
  // An earlier release recorded more of a command.
  return essentialWords(recordedWords(words), root)
    .map((word) => (word.includes("://") ? word.replace(/\/$/, "") : word.replace(VERSION, "")))
    .join(" ");
}

/** Some file systems ignore case. */
function fileKey(name: string): string {
  return snapshotFileName(name).toLowerCase();
}

function qualifiedName({ entries: [{ name, qualifier }] }: ProjectServer, number: number): string {
  const parts = [[...name].slice(0, NAME_LENGTH).join(""), [...qualifier].slice(0, QUALIFIER_LENGTH).join("")];
  return [...parts, ...(number > 1 ? [number] : [])].join("-");
}

/** Gives each server the snapshot that it had before, or else a name that no other server and no file has. */
export function nameSnapshots(site: Site, servers: readonly ProjectServer[]): NamedServer[] {
  const saved = savedSnapshots(site);
  const holderOf = (name: string) => saved.find((one) => one.file.toLowerCase() === fileKey(name) || one.name === name);
  const given = new Set<string>();
  const give = (name: string | undefined): string | undefined => {
    if (name !== undefined) given.add(fileKey(name));
    return name;
  };
  const originOf = ({ chosen }: ProjectServer) => withoutRoot(describeConnection(chosen.connection), site.root);
  const isOwn = (server: ProjectServer, { origin }: Saved) =>
    origin !== undefined && lineage(origin, site.root) === lineage(originOf(server), site.root);

  const formerName = (server: ProjectServer): string | undefined => {
    const numbered = saved.map((_, index) => qualifiedName(server, index + 2));
    // The qualified name is first, since the plain one may be that of a server with the same command.
    return [qualifiedName(server, 1), ...server.entries.map(({ name }) => name), ...numbered].find((name) => {
      const own = saved.find((one) => one.name === name && one.file === snapshotFileName(name));
      return own && !given.has(fileKey(name)) && isOwn(server, own);
    });
  };
  const freeName = (server: ProjectServer): string => {
    let name = server.entries[0].name || "server";
    for (let number = 1; given.has(fileKey(name)) || holderOf(name); number++) name = qualifiedName(server, number);
    given.add(fileKey(name));
    return name;
  };

  const formerNames = servers.map((server) => give(formerName(server)));
  return servers.map((server, index) => {
    const wanted = server.entries[0].name;
    const kept = given.has(fileKey(wanted)) ? undefined : holderOf(wanted);
    return { ...server, name: formerNames[index] ?? freeName(server), origin: originOf(server), kept };
  });
}
