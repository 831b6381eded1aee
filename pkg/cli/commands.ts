import type { ExitCode } from "./exit-code.ts";
import { CATALOGUE_FLAGS, type Flag, FLAGS, type FlagName, LOGIN_FLAGS } from "./flags.ts";
import type { Invocation } from "./invocation.ts";

export interface Command {
  summary: string;
  /** What follows the command's name in the usage line. */
  operands: string;
  flags: readonly FlagName[];
  /** The help for flags that mean something else here. */
  ownFlags?: Partial<Record<FlagName, Flag>>;
  /** The first is the default. */
  formats: readonly string[];
  examples: readonly string[];
  /** The rule families that it runs, if not the default ones. */
  families?: string[];
  /** Loaded on use, to keep the start short. */
  load(): Promise<{ run(invocation: Invocation): ExitCode | Promise<ExitCode> }>;
}

const CATALOGUES = [...CATALOGUE_FLAGS, "name", "header", ...LOGIN_FLAGS, "timeout"] as const;
const SETTINGS = [
  "only",
  "disable",
  "min-confidence",
  "client",
  "known-tool",
  "online",
  "no-history",
  "config",
  "no-config",
] as const;

const OF_OTHER_COMMANDS: readonly FlagName[] = ["yes", "all", "window", "max-tokens"];

const CHECK = {
  operands: "[PATH...]",
  flags: (Object.keys(FLAGS) as FlagName[]).filter((name) => !OF_OTHER_COMMANDS.includes(name)),
  formats: ["text", "compact", "json", "jsonl", "sarif", "github", "gitlab", "junit", "markdown", "html"],
  load: () => import("./commands/check.ts"),
};

const TABLE = {
  check: {
    ...CHECK,
    summary: "Run every rule but governance; the default command",
    examples: [
      "ax-check",
      "ax-check --since origin/main",
      'ax-check --stdio "node dist/server.js"',
      "ax-check --mcp http://localhost:3000/mcp --header 'Authorization: Bearer ${TOKEN}'",
      "ax-check --format sarif --output ax-check.sarif",
    ],
  },
  lint: {
    ...CHECK,
    summary: "Check descriptions, schemas, skills and manifests (AXC-D, AXC-S)",
    families: ["AXC-D", "AXC-S"],
    examples: [
      "ax-check lint .claude/skills",
      "ax-check lint tools.json --client +openai-strict",
      "ax-check lint registry.jsonl --format jsonl",
    ],
  },
  drift: {
    ...CHECK,
    summary: "Check that the tools, paths and scripts in the docs exist (AXC-F)",
    families: ["AXC-F"],
    examples: ['ax-check drift README.md --stdio "node dist/server.js"', "ax-check drift --source src --diff"],
  },
  audit: {
    ...CHECK,
    summary: "Judge the design of the tools, with tiers and a verdict (AXC-G)",
    families: ["AXC-G"],
    examples: ["ax-check audit src", "ax-check audit --tools tools.json"],
  },
  verify: {
    summary: "Report on rules, governance and impact at once",
    operands: "[PATH...]",
    flags: [...CATALOGUES, ...SETTINGS, "since", "staged", "baseline", "format", "output", "fail-on"],
    formats: ["text", "json"],
    examples: ["ax-check verify", "ax-check verify --source src --format json"],
    load: () => import("./commands/verify.ts"),
  },
  overview: {
    summary: "Check each repository under a folder, or merge their reports",
    operands: "[FOLDER or REPORT.json...]",
    flags: ["only", "disable", "min-confidence", "no-history", "timeout", "format", "output", "fail-on"],
    formats: ["text", "json", "html"],
    examples: ["ax-check overview ~/work", "ax-check overview reports/*.json --format html --output overview.html"],
    load: () => import("./commands/overview.ts"),
  },
  tools: {
    summary: "List the tools found with their cost in tokens, or what changed in them",
    operands: "[PATH...]",
    flags: [...CATALOGUES, "since", "config", "no-config", "stdin-path", "format", "output", "dry-run"],
    ownFlags: { since: { value: "REF", help: "Show what changed since this commit, or between two: REF..REF" } },
    formats: ["text", "json", "markdown"],
    examples: [
      'ax-check tools --stdio "node dist/server.js"',
      "ax-check tools --source src --format json",
      "ax-check tools --since v1.2.0 --format markdown",
    ],
    load: () => import("./commands/tools.ts"),
  },
  context: {
    summary: "Show what each agent loads before you type, in tokens",
    operands: "[PROJECT]",
    flags: [...CATALOGUES, "client", "window", "max-tokens", "config", "no-config", "format", "output", "verbose"],
    ownFlags: {
      client: { value: "NAMES", help: "These clients, in place of those that the project is set up for" },
      verbose: { short: "v", help: "List all that loads on demand" },
    },
    formats: ["text", "json"],
    examples: ["ax-check context", "ax-check context --client claude-code --max-tokens 10k"],
    load: () => import("./commands/context.ts"),
  },
  snapshot: {
    summary: "Save a catalogue as .ax-check/NAME.tools.json, for later runs offline",
    operands: "[PROJECT]",
    flags: [...CATALOGUES, "all", "yes", "output", "dry-run"],
    formats: ["text"],
    examples: [
      'ax-check snapshot --stdio "node dist/server.js" --name parcels',
      "ax-check snapshot --server parcels",
      "ax-check snapshot --all --login",
    ],
    load: () => import("./commands/snapshot.ts"),
  },
  rules: {
    summary: "List the rules",
    operands: "[RULE...]",
    flags: ["config", "no-config", "format", "output"],
    formats: ["text", "json"],
    examples: ["ax-check rules", "ax-check rules AXC-F"],
    load: () => import("./commands/rules.ts"),
  },
  explain: {
    summary: "Show what a rule checks and why, with an example",
    operands: "RULE...",
    flags: ["config", "no-config", "format", "output"],
    formats: ["text", "markdown", "json"],
    examples: ["ax-check explain AXC-F006", "ax-check explain near-duplicate-descriptions"],
    load: () => import("./commands/explain.ts"),
  },
  serve: {
    summary: "Serve verify, audit and explain_rule over MCP on stdio",
    operands: "[FOLDER...]",
    flags: [...CATALOGUES, ...SETTINGS, "baseline"],
    formats: ["text"],
    examples: ["ax-check serve", 'ax-check serve . --stdio "node dist/server.js"'],
    load: () => import("./commands/serve.ts"),
  },
  lsp: {
    summary: "Check unsaved text for an editor, as a language server on stdio",
    operands: "",
    flags: ["only", "disable", "min-confidence", "client", "known-tool", "no-history"],
    formats: ["text"],
    examples: ["ax-check lsp", "ax-check lsp --disable AXC-D"],
    load: () => import("./commands/lsp.ts"),
  },
  hook: {
    summary: "Tell a coding agent, as it stops, what its work has made stale",
    operands: "",
    flags: ["client"],
    ownFlags: {
      client: { value: "NAME", help: "claude-code, codex, cursor or gemini-cli; by default, told from the event" },
    },
    formats: ["text"],
    examples: ["ax-check hook < event.json", "ax-check hook --client codex < event.json"],
    load: () => import("./commands/hook.ts"),
  },
  init: {
    summary: "Set up CI, the agent hook and pre-commit",
    operands: "[PROJECT]",
    flags: ["only", "yes"],
    ownFlags: { only: { value: "PARTS", help: "Set up these, whether or not the project shows signs of them" } },
    formats: ["text"],
    examples: ["ax-check init", "ax-check init --yes", "ax-check init --only workflow,claude-code,pre-commit"],
    load: () => import("./commands/init.ts"),
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof TABLE;

export const COMMANDS: Record<CommandName, Command> = TABLE;

export function isCommandName(word: string | undefined): word is CommandName {
  return word !== undefined && Object.hasOwn(COMMANDS, word);
}
