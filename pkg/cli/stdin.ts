import type { SurfaceFile } from "../core/engine.ts";
import { megabytes } from "../project/file-system.ts";
import { UserError } from "../project/errors.ts";
import { host } from "../project/host.ts";
import { sniff } from "../project/unnamed.ts";
import { note } from "./terminal.ts";

/** Standard input as a file. A file's kind comes from its path, so one is made up if none is given. */
export async function readStdin(path: string | undefined): Promise<SurfaceFile> {
  const { maxFileBytes } = host.about();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxFileBytes) throw new UserError(`standard input is over the limit of ${megabytes(maxFileBytes)}`);
    chunks.push(chunk);
  }
  if (size === 0) throw new UserError("nothing to read: standard input is empty");
  const content = Buffer.concat(chunks);
  if (path !== undefined) return { path, content };
  const kind = sniff(content);
  if (kind === "frontmatter") {
    note("Standard input is read as plain Markdown. To check it as a skill, add --stdin-path skills/NAME/SKILL.md.");
  }
  return { path: kind === "json" ? "stdin.json" : "stdin.md", content };
}
