import { statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../project/errors.ts";
import { asNativePath } from "../project/paths.ts";
import type { RawEvent } from "./clients.ts";

/** An event holds the agent's last message, and little else. */
const MAX_BYTES = 32 * 1024 * 1024;
/** A client writes its event at once. One that leaves the pipe open must not keep the agent waiting. */
const WAIT_MS = 3000;

/** An agent's wish to stop, in terms that all clients share. */
export interface Stop {
  /** Tells this agent from every other, if the client names it. A subagent is an agent of its own. */
  agent: string | undefined;
  /** Where it works. */
  folders: [string, ...string[]];
  /** When it began, if its transcript tells. */
  startedMs: number | undefined;
  /** A hook has sent it back before. */
  wasHeld: boolean;
  /** False if it was interrupted, has failed or may not edit. */
  canMend: boolean;
}

function readInput(): Promise<Buffer> {
  const { stdin } = process;
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((done) => {
    const finish = () => {
      clearTimeout(timer);
      stdin.destroy();
      done(Buffer.concat(chunks));
    };
    const timer = setTimeout(finish, WAIT_MS);
    stdin.on("end", finish).on("error", finish);
    stdin.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      if ((size += chunk.length) > MAX_BYTES) finish();
    });
  });
}

function parseObject(text: string): RawEvent | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as RawEvent) : undefined;
  } catch {
    return undefined;
  }
}

export async function readEvent(): Promise<RawEvent> {
  // Trimming also drops a BOM, which Windows shells put first.
  const text = process.stdin.isTTY ? "" : (await readInput()).toString().trim();
  if (!text) throw new UserError("it needs a coding agent's event on standard input; ax-check init sets that up");
  const event = parseObject(text);
  if (!event) throw new UserError("standard input is not a JSON object");
  return event;
}

const isText = (value: unknown): value is string => typeof value === "string" && value !== "";

const locationOf = (given: string): string => resolve(asNativePath(given));

function createdMs(location: string): number | undefined {
  try {
    return statSync(location).birthtimeMs || undefined;
  } catch {
    return undefined;
  }
}

export function stopOf(event: RawEvent): Stop {
  const session = [event.session_id, event.conversation_id].find(isText);
  const [first = ".", ...others] = [isText(event.cwd) ? event.cwd : event.workspace_roots].flat().filter(isText);
  return {
    agent: session && [session, event.agent_id].filter(isText).join("\0"),
    folders: [locationOf(first), ...others.map(locationOf)],
    startedMs: isText(event.transcript_path) ? createdMs(locationOf(event.transcript_path)) : undefined,
    wasHeld: event.stop_hook_active === true || Number(event.loop_count) > 0,
    canMend: event.permission_mode !== "plan" && event.status !== "aborted" && event.status !== "error",
  };
}
