import { resolve } from "node:path";
import { UserError } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { asNativePath } from "./paths.ts";

/** As in C:\work and \\?\C:\work. Its colon is not that of user:password@host. */
const DRIVE = /^(?:\\\\[?.]\\)?[a-z]:(?=[\\/])/i;

/** Takes a path typed the Windows way, or with its accents composed another way, unless it exists as typed. */
export function locate(system: FileSystem, cwd: string, given: string): string {
  const typed = asNativePath(given);
  const slashed = typed.replaceAll("\\", "/");
  const spellings = [typed, slashed, slashed.normalize("NFC"), slashed.normalize("NFD")];
  const found = spellings.find((spelling) => system.kindAt(resolve(cwd, spelling)));
  // These may hold a credential, which "no such file" would repeat.
  if (found === undefined && /^[a-z][a-z\d+.-]+:\/\/|^[^/]+:[^/]+@/i.test(typed.replace(DRIVE, ""))) {
    throw new UserError("a URL was given in place of a path; to check a server, pass it with --mcp");
  }
  if (found === undefined && /^[\w-]{2,}:/.test(typed)) {
    throw new UserError("a header was given in place of a path; pass it with --header");
  }
  return resolve(cwd, found ?? slashed);
}
