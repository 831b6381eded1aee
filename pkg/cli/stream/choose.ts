import { statSync } from "node:fs";
import { megabytes } from "../../project/file-system.ts";
import { UserError } from "../../project/errors.ts";
import { host } from "../../project/host.ts";
import { locate } from "../../project/locate.ts";
import { nodeFileSystem } from "../../project/node-file-system.ts";
import { CATALOGUE_FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

const STREAMED_FORMATS = ["text", "compact", "jsonl", "github"];

const NEED_WHOLE_FILE = [
  ...CATALOGUE_FLAGS,
  "fix",
  "unsafe-fixes",
  "diff",
  "write-baseline",
  "dry-run",
  "online",
  "since",
  "staged",
] as const;

const isJsonLines = (path: string | undefined) => /\.(jsonl|ndjson)$/i.test(path ?? "");

function sizeOf(typed: string): number | undefined {
  try {
    const stats = statSync(locate(nodeFileSystem, process.cwd(), typed));
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

/** Why the files have to be read whole, if they do. */
function obstacle(invocation: Invocation): string | undefined {
  const { commandName, format } = invocation;
  if (commandName === "drift" || commandName === "audit") return commandName;
  if (!STREAMED_FORMATS.includes(format)) return `--format ${format}`;
  const flag = NEED_WHOLE_FILE.find((name) => invocation.has(name));
  return flag && `--${flag}`;
}

/** Whether the paths are all JSON Lines, and nothing asks for one report of the whole. */
export function shouldStream(invocation: Invocation): boolean {
  const { operands } = invocation;
  const isStreamable = (operand: string) =>
    operand === "-"
      ? isJsonLines(invocation.value("stdin-path"))
      : isJsonLines(operand) && sizeOf(operand) !== undefined;
  if (operands.length === 0 || !operands.every(isStreamable)) return false;

  const reason = obstacle(invocation);
  if (!reason) return true;
  const { maxFileBytes } = host.about();
  const large = operands.find((operand) => (sizeOf(operand) ?? 0) > maxFileBytes);
  if (!large) return false;
  throw new UserError(
    `${large} is over ${megabytes(maxFileBytes)}, so it is streamed, which ${reason} does not allow. ` +
      `Use ax-check lint with --format ${STREAMED_FORMATS.join(", ")}`,
  );
}
