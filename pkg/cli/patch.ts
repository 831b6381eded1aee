import { host } from "../project/host.ts";
import { exactPatch } from "../project/patch.ts";
import { defused, oneLine } from "./terminal.ts";

function colored(line: string): string {
  const code = /^(---|\+\+\+) ([ab]\/|\/dev\/null$)/.test(line) ? 1 : { "-": 31, "+": 32, "@": 36 }[line[0] ?? ""];
  return code ? `\x1b[${code}m${line}\x1b[0m` : line;
}

/** A unified diff that is safe to print. */
export function patchText(path: string, before: string | undefined, after: string, color: boolean): string {
  // A line's own CR, and a BOM that leads the text, are harmless, and the patch would not apply without them.
  const safe = exactPatch(oneLine(path), before, after)
    .split(/(\r\n|(?<=^[ +-])\uFEFF)/m)
    .map((part, index) => (index % 2 ? part : host.sanitize(part)))
    .join("");
  return color ? defused(safe).split("\n").map(colored).join("\n") : defused(safe);
}
