import { CLIENTS, type ClientName } from "../../hook/clients.ts";
import { stringsIn, valueAt } from "../edit/addition.ts";
import { addToJson, readJson } from "../edit/json.ts";
import type { Installation } from "../installation.ts";
import type { Part } from "../parts.ts";

const TIMEOUT_SECONDS = 60;

/** Where and how a client takes a hook. The sources are those of its row in `CLIENTS`. */
interface HookFile {
  client: ClientName;
  signs: string[];
  path: string;
  /** Another file from which the client takes the project's hooks. */
  otherPath?: string;
  /** Top-level keys that the file must have. */
  required?: Record<string, unknown>;
  entry(installation: Installation): object;
  nextStep?: string;
}

/**
 * Lets the agent stop, whatever became of the command, in a POSIX shell and in every PowerShell; `||` needs version 7.
 * cmd.exe takes the rest for arguments. Without the first space, `hook;` would be a path there, and the exit code 2.
 */
const guarded = (command: string) => `${command} ; exit 0`;

/** The same from PowerShell and from cmd.exe. The way up to the top has only dots and slashes, so it needs no quotes. */
const throughCmd = (command: string) =>
  `cmd /d /c "(for /f %u in ('git rev-parse --show-cdup') do @cd %u) & ${command} & exit 0"`;

/** Codex's event looks much like Claude Code's. The others stay unnamed, since Cursor runs Claude Code's hooks too. */
const CODEX_HOOK = "hook --client codex";

const group = (hook: object) => ({ hooks: [{ type: "command", ...hook }] });

const HOOK_FILES: HookFile[] = [
  {
    client: "claude-code",
    signs: [".claude", "CLAUDE.md", "CLAUDE.local.md"],
    path: ".claude/settings.json",
    otherPath: ".claude/settings.local.json",
    // Only with the braces does Claude Code rewrite the variable for PowerShell.
    entry: ({ hookCommand }) =>
      group({ command: guarded(`${hookCommand("${CLAUDE_PROJECT_DIR}")} hook`), timeout: TIMEOUT_SECONDS }),
  },
  {
    client: "codex",
    signs: [".codex"],
    path: ".codex/hooks.json",
    otherPath: ".codex/config.toml",
    entry: ({ hookCommand }) =>
      group({
        command: guarded(`${hookCommand("$(git rev-parse --show-toplevel)")} ${CODEX_HOOK}`),
        commandWindows: throughCmd(`${hookCommand()} ${CODEX_HOOK}`),
        timeout: TIMEOUT_SECONDS,
      }),
    nextStep: "Codex skips a new hook until you trust it under /hooks.",
  },
  {
    client: "cursor",
    signs: [".cursor", ".cursorrules"],
    path: ".cursor/hooks.json",
    required: { version: 1 },
    // Cursor does not document its shell, and a bare command runs in all. Only exit code 2 would hold its agent.
    entry({ hookCommand, mayExitTwo }) {
      const command = `${hookCommand()} hook`;
      return { command: mayExitTwo ? guarded(command) : command, timeout: TIMEOUT_SECONDS };
    },
  },
  {
    client: "gemini-cli",
    signs: [".gemini", "GEMINI.md"],
    path: ".gemini/settings.json",
    entry: ({ hookCommand }) =>
      group({ name: "ax-check", command: guarded(`${hookCommand()} hook`), timeout: TIMEOUT_SECONDS * 1000 }),
  },
];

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
      return addToJson(complete, { keys, item: file.entry(setting.installation) });
    },
  };
}

export const AGENT_HOOKS = HOOK_FILES.map(partFor);
