import { existsSync } from "node:fs";
import { basename, delimiter, isAbsolute } from "node:path";
import spawn from "cross-spawn";
import { parseCommand } from "../mcp/connection.ts";
import { UserPrograms } from "../project/programs.ts";
import { note, stderr } from "./terminal.ts";

/** BROWSER is a program, a command in which `%s` may stand for the address, or a list of programs. */
function openers(): string[][] {
  const chosen = process.env.BROWSER?.trim();
  if (chosen === "none") return [];
  if (chosen && isAbsolute(chosen) && existsSync(chosen)) return [[chosen]];
  if (chosen) {
    const { command, args } = parseCommand(chosen);
    return command.split(delimiter).map((program) => [program, ...args]);
  }
  if (process.platform === "win32") return [["rundll32", "url.dll,FileProtocolHandler"]];
  return process.platform === "darwin" ? [["open"]] : [["xdg-open"], ["wslview"]];
}

function openBrowser(address: string): void {
  const programs = new UserPrograms(process.cwd());
  for (const [name = "", ...words] of openers()) {
    const program = basename(name) === name ? programs.find(name) : existsSync(name) && name;
    if (!program) continue;
    const args = words.some((word) => word.includes("%s"))
      ? words.map((word) => word.replaceAll("%s", () => address))
      : [...words, address];
    spawn(program, args, { stdio: "ignore", detached: true }).on("error", sayNotOpened).unref();
    return;
  }
}

function sayNotOpened(): void {
  note("The browser could not be started, so open the address yourself.");
}

/** Prints the address, which must be HTTP or HTTPS, and opens it with no shell. */
export function showSignInPage(page: URL, server: string): void {
  note(`To sign in to ${server}, open:`);
  // Masking could break it, and a parsed URL has no control characters.
  stderr.write(`  ${page.href}\n`);
  try {
    openBrowser(page.href);
  } catch {
    sayNotOpened();
  }
}
