import { CLIENTS, type ClientName } from "../../hook/clients.ts";
import { stringsIn, valueAt } from "../edit/addition.ts";
import { addToJson, readJson } from "../edit/json.ts";
import type { Part } from "../parts.ts";
import type { Setting } from "../setting.ts";

const TIMEOUT_SECONDS = 60;

/** Where and how a client takes a hook. The sources are those of its row in `CLIENTS`. */
interface HookFile {
  client: ClientName;
  signs: string[];
  path: string;
  /** Another file from which the client takes the project's hooks. */
  otherPath?: string;
  /** The dev dependency's program, from wherever the client starts its hooks. */
  localProgram: string;
  /** Codex's event looks much like Claude Code's. The others stay unnamed, since Cursor runs Claude Code's hooks too. */
  flags?: string;
  /** Top-level keys that the file must have. */
  required?: Record<string, unknown>;
  entry(command: string): object;
  nextStep?: string;
}

const LOCAL_PROGRAM = "node_modules/.bin/ax-check";

const group = (hook: object) => ({ hooks: [{ type: "command", ...hook }] });

const HOOK_FILES: HookFile[] = [
  {
    client: "claude-code",
    signs: [".claude", "CLAUDE.md", "CLAUDE.local.md"],
    path: ".claude/settings.json",
    otherPath: ".claude/settings.local.json",
    localProgram: `"$CLAUDE_PROJECT_DIR/${LOCAL_PROGRAM}"`,
    entry: (command) => group({ command, timeout: TIMEOUT_SECONDS }),
  },
  {
    client: "codex",
    signs: [".codex"],
    path: ".codex/hooks.json",
    otherPath: ".codex/config.toml",
    localProgram: `"$(git rev-parse --show-toplevel)/${LOCAL_PROGRAM}"`,
    flags: " --client codex",
    entry: (command) => group({ command, timeout: TIMEOUT_SECONDS }),
    nextStep: "Codex skips a new hook until you trust it under /hooks.",
  },
  {
    client: "cursor",
    signs: [".cursor", ".cursorrules"],
    path: ".cursor/hooks.json",
    localProgram: LOCAL_PROGRAM,
    required: { version: 1 },
    entry: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
  },
  {
    client: "gemini-cli",
    signs: [".gemini", "GEMINI.md"],
    path: ".gemini/settings.json",
    localProgram: LOCAL_PROGRAM,
    entry: (command) => group({ name: "ax-check", command, timeout: TIMEOUT_SECONDS * 1000 }),
  },
];

function commandFor({ localProgram, flags = "" }: HookFile, { installation }: Setting): string {
  const program = installation.manager && !installation.isPlugAndPlay ? localProgram : installation.command;
  // Gemini CLI holds the agent on the shell's 127 for a missing program, and all do on an older ax-check's 2.
  return `${program} hook${flags}; exit 0`;
}

/** Without parsing, since it may be TOML. A permission such as "Bash(ax-check hook)" is no hook. */
function holdsHook(text: string): boolean {
  return /^[^#\n]*\bcommand"?\s*[:=].*\bax-check\b.*\bhook\b/m.test(text);
}

function partFor(file: HookFile): Part {
  const { client, signs, path, otherPath, required = {}, nextStep } = file;
  const keys = ["hooks", CLIENTS[client].events[0]];
  return {
    name: client,
    needsInstall: true,
    nextStep,
    fits: ({ files }) => files.has(...signs),
    path: () => path,
    elsewhere: ({ files }) => (otherPath && holdsHook(files.peek(otherPath)) ? otherPath : undefined),
    edit(text, setting) {
      const data = readJson(text);
      if (setting.runsAxCheck(stringsIn(valueAt(data, ...keys)))) return text;
      const missing = Object.entries(required).filter(([key]) => valueAt(data, key) === undefined);
      const complete = missing.length > 0 ? addToJson(text, { keys: [], entries: Object.fromEntries(missing) }) : text;
      return addToJson(complete, { keys, item: file.entry(commandFor(file, setting)) });
    },
  };
}

export const AGENT_HOOKS = HOOK_FILES.map(partFor);
