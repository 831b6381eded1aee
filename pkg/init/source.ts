import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { oneLine } from "../cli/terminal.ts";
import { isInside, withSlashes } from "../project/paths.ts";
import type { Files } from "./files.ts";
import type { Origin } from "./origin.ts";

/** Where CI and the rest of the team get this release. */
export interface Source {
  /** What an installer is given: a name with a version, a URL, or `./` and the path. */
  spec: string;
  /** Of a file in the repository. */
  path?: string;
  /** What the user has to do before the spec works. */
  advice?: string;
}

/** Means the same in every shell and in YAML, without quotes. */
const PLAIN_WORD = /^[\w@+:/.=#-]+$/;

/** Go takes over a folder named vendor. */
const FOLDER = "tools";

const inRepository = (path: string, advice: string): Source => ({ spec: `./${path}`, path, advice });

function heldFile(files: Files, { from, fileName }: Origin): string | undefined {
  const location = from instanceof URL && from.protocol === "file:" ? fileURLToPath(from) : undefined;
  const installed = location && isInside(files.root, location) ? [withSlashes(relative(files.root, location))] : [];
  return [...installed, `${FOLDER}/${fileName}`, fileName].find((path) => PLAIN_WORD.test(path) && files.has(path));
}

/** A URL with a query or a login may hold a secret, and must not be committed. */
function canBeShared({ protocol, username, password, href }: URL): boolean {
  const hasLogin = password !== "" || (username !== "" && protocol !== "git+ssh:");
  return !protocol.endsWith("file:") && !hasLogin && PLAIN_WORD.test(href);
}

export function findSource(files: Files, origin: Origin): Source {
  const { from, release, fileName } = origin;
  if (from === "registry") return { spec: release };
  if (from && canBeShared(from)) return { spec: from.href };
  const held = heldFile(files, origin);
  if (held) return inRepository(held, `These commands take ax-check from ${held}, so commit that file too.`);

  const path = `${FOLDER}/${fileName}`;
  if (!from) {
    const advice =
      `These commands ask your npm registry for ${release}, and init cannot tell whether this copy came from there.\n` +
      `If it came from a tarball, put that at ${path} before init writes, or put its path in the place of ${release}.`;
    return { spec: release, advice };
  }
  const place = from.protocol === "file:" ? oneLine(fileURLToPath(from)) : "a URL that is not fit to commit";
  return inRepository(path, `This copy came from ${place}. For CI and your team, copy it to ${path} and commit it.`);
}
