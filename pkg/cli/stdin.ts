import type { SurfaceFile } from "../core/engine.ts";
import { megabytes } from "../project/disk.ts";
import { UserError } from "../project/errors.ts";
import { host } from "../project/host.ts";

const SNIFFED_BYTES = 4096;

/** Markdown may start with "[" too, as a link does. */
function looksLikeJson(content: Uint8Array): boolean {
  const start = Buffer.from(content.subarray(0, SNIFFED_BYTES)).toString("latin1");
  return /^(\{|\[(\{|"|\]|$))/.test(start.replace(/[^!-~]/g, ""));
}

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
  return { path: path ?? (looksLikeJson(content) ? "stdin.json" : "stdin.md"), content };
}
