export interface Flag {
  /** What its value is called in the help. A flag without one is a switch. */
  value?: string;
  short?: string;
  help: string;
}

export const FLAGS = {
  mcp: { value: "URL", help: "List the tools of a server over HTTP" },
  stdio: { value: '"COMMAND"', help: "Start a server and list its tools" },
  tools: { value: "FILE", help: "Read a tool list from a JSON file; - is standard input" },
  source: { value: "PATH", help: "Take the tools in this source as all that is served" },
  server: { value: "NAME", help: "Connect to an entry of the project's MCP config" },
  all: { help: "Take every server of the project's MCP configs, after asking" },
  name: { value: "NAME", help: "Name the catalogue before it; those with one name are merged" },
  header: { value: '"K: V"', short: "H", help: "Send a header to the server before it; ${VAR} is expanded" },
  login: { help: "Sign in with a browser where a server asks; the token is not stored" },
  "client-id": { value: "ID", help: "With --login: the OAuth client of the server before it" },
  "callback-port": { value: "PORT", help: "With --login: the port that this client is registered with" },
  timeout: { value: "SECONDS", help: "How long a server, a registry or git may take (default 30)" },

  since: { value: "REF", help: "Report only what the work since this branch or commit broke" },
  staged: { help: "Report only what the staged files break" },

  only: { value: "RULES", help: "Run only these ids, names or families, comma-separated" },
  disable: { value: "RULES", help: "Switch these rules off" },
  "min-confidence": { value: "LEVEL", help: "high (default), or low to show guesses too" },
  client: { value: "NAMES", help: "Whose limits count; +NAME adds to the default" },
  "known-tool": { value: "NAMES", help: "Tools, or globs, that exist though they are not served" },
  online: { help: "Ask npm and pip whether the packages named are published" },
  "no-history": { help: "Do not ask git what the project once had" },
  config: { value: "FILE", help: "Use this file in place of ax-check.config.json" },
  "no-config": { help: "Use no config file" },
  "print-config": { help: "Show the settings in force and where each comes from, and check nothing" },
  baseline: { value: "FILE", help: "Leave out the findings that this file accepts" },
  "write-baseline": { value: "FILE", help: "Accept today's findings by writing them to this file" },

  fix: { help: "Apply the safe fixes, then report what is left" },
  "unsafe-fixes": { help: "Also apply the fixes that may change a file's meaning" },
  diff: { help: "Print the fixes as a diff, and change nothing" },

  format: { value: "FORMAT", short: "f", help: "One of" },
  output: { value: "FILE", short: "o", help: "Write to this file in place of standard output" },
  "fail-on": { value: "LEVEL", help: "Exit 1 from error (default), warning (default for a change) or info; or never" },
  verbose: { short: "v", help: "Show every finding, and the evidence for each" },
  "dry-run": { help: "List what would be compared, and connect to nothing" },
  "stdin-path": { value: "PATH", help: "The path that standard input is checked as" },
  yes: { short: "y", help: "Go ahead without asking" },

  window: { value: "TOKENS", help: "The model's context window, such as 200k (the default) or 1m" },
  "max-tokens": { value: "TOKENS", help: "Exit 1 if a client loads more than this at the start" },

  help: { short: "h", help: "Show this help" },
  version: { short: "V", help: "Show the version" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

export const CATALOGUE_FLAGS = ["mcp", "stdio", "tools", "source", "server"] as const satisfies FlagName[];

export const LOGIN_FLAGS = ["login", "client-id", "callback-port"] as const satisfies FlagName[];

/** The help's sections. A command shows the flags that it takes. */
export const FLAG_GROUPS: Record<string, readonly FlagName[]> = {
  "Catalogues (each repeatable)": [...CATALOGUE_FLAGS, "name", "header", "timeout"],
  "All servers": ["all", "yes"],
  "Signing in": LOGIN_FLAGS,
  Changes: ["since", "staged"],
  Rules: ["only", "disable", "min-confidence", "client", "known-tool", "online", "no-history"],
  Project: ["config", "no-config", "print-config", "baseline", "write-baseline", "stdin-path"],
  Budget: ["window", "max-tokens"],
  Fixes: ["fix", "unsafe-fixes", "diff"],
  Output: ["format", "output", "fail-on", "verbose", "dry-run", "help", "version"],
};
