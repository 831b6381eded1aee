import { assertFiles, assertObject } from "../core/arguments.ts";
import type { SurfaceFile } from "../core/engine.ts";
import type { Baseline, History, Options } from "../core/types.ts";
import type { Connection, OAuthClient } from "../mcp/connection.ts";
import type { Login } from "../mcp/login/login.ts";

/** Where to learn what is served. Catalogues given one name are merged. */
export type Catalogue =
  /** A live server, by URL or by command. */
  | Connection
  /** A file that lists tools. */
  | { name?: string | undefined; tools: string }
  /** A source file, or a folder of them. */
  | { name?: string | undefined; source: string }
  /** An entry of the project's own MCP config. */
  | {
      name?: string | undefined;
      server: string;
      headers?: Record<string, string> | undefined;
      oauth?: OAuthClient | undefined;
    };

/** The library's options, which win over the config file, and what to read from disk. */
export interface CheckOptions extends Omit<
  Options,
  "tree" | "unreadable" | "baseline" | "history" | "candidates" | "change" | "houseFolders"
> {
  /** What relative paths start from. Default: the process's working directory. */
  cwd?: string | undefined;
  /** Files and folders to check. Default: `cwd`, or none when there are `files`. */
  paths?: string[] | undefined;
  /** Content to check as if it were saved at its path, such as an editor's buffer. */
  files?: SurfaceFile[] | undefined;
  catalogues?: Catalogue[] | undefined;
  /** The config file, or false for none. Default: the project's ax-check.config.json. */
  config?: string | false | undefined;
  /** A baseline or its path, or false for none. Default: the one that the config file names. */
  baseline?: Baseline | string | false | undefined;
  /** False to ask git nothing, or the facts to use in place of its answers. Default: git is asked. */
  history?: History | boolean | undefined;
  /** A branch, tag or commit. Only what the work since its merge base broke is reported, uncommitted work included. */
  since?: string | undefined;
  /** Check git's index in place of the work tree, and report only what it broke since HEAD, or since `since`. */
  staged?: boolean | undefined;
  /** Ask npm and pip whether the packages that the files name are published. */
  online?: boolean | undefined;
  /** How long each server, registry or git command may take. Default 30,000. */
  timeoutMs?: number | undefined;
}

export interface LoadOptions extends CheckOptions {
  /** Also read tests and other source, for the places that name a tool. */
  references?: boolean | undefined;
  /** Read nothing whose real path is outside these folders. */
  confineTo?: string[] | undefined;
  /** The families that `only` may choose from. */
  families?: string[] | undefined;
  /** Search neither the code nor its history, as when no rule will run. */
  toolsOnly?: boolean | undefined;
  /** Connect to no server and ask no registry. */
  dryRun?: boolean | undefined;
  /** Read the catalogues alone. `paths` then only says which project they belong to. */
  cataloguesOnly?: boolean | undefined;
  /** Sign in to the servers that answer 401. */
  login?: Login | undefined;
  /** Gives the run up, and ends the servers that it has started. */
  signal?: AbortSignal | undefined;
}

export const DEFAULT_TIMEOUT_MS = 30_000;

/** A misspelt option would otherwise be dropped in silence. The type keeps this complete. */
const KNOWN: Record<keyof LoadOptions, true> = {
  cwd: true,
  paths: true,
  files: true,
  catalogues: true,
  config: true,
  baseline: true,
  since: true,
  staged: true,
  online: true,
  timeoutMs: true,
  references: true,
  confineTo: true,
  families: true,
  toolsOnly: true,
  dryRun: true,
  cataloguesOnly: true,
  login: true,
  signal: true,
  servers: true,
  snapshots: true,
  serverScopes: true,
  packages: true,
  code: true,
  history: true,
  only: true,
  disable: true,
  severity: true,
  minConfidence: true,
  duplicateThreshold: true,
  knownTools: true,
  clients: true,
  ignore: true,
  overrides: true,
  houseRules: true,
  impact: true,
};

const CATALOGUE_KINDS = ["url", "command", "tools", "source", "server"];

const LISTS = ["paths", "only", "disable", "knownTools", "clients", "ignore"] as const;

/** The options that are used before the core sees them. It checks the others. */
export function assertLoadOptions(options: LoadOptions): void {
  assertObject(options, "options");
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(KNOWN, name));
  if (unknown) throw new TypeError(`options.${unknown} is not an option`);
  const expect = (name: keyof LoadOptions, isRight: boolean, what: string): void => {
    if (options[name] !== undefined && !isRight) throw new TypeError(`options.${name} must be ${what}`);
  };
  const isListOf = (list: unknown, test: (item: never) => boolean) =>
    Array.isArray(list) && (list as never[]).every(test);
  const isText = (value: unknown) => typeof value === "string";
  const isCatalogue = (item: Record<string, unknown> | null) => CATALOGUE_KINDS.some((key) => isText(item?.[key]));

  for (const name of LISTS) expect(name, isListOf(options[name], isText), "an array of strings");
  for (const name of ["servers", "snapshots", "overrides", "houseRules"] as const)
    expect(name, Array.isArray(options[name]), "an array");
  expect("cwd", isText(options.cwd), "a string");
  expect("since", isText(options.since) && options.since !== "", "a branch, a tag or a commit");
  expect("staged", typeof options.staged === "boolean", "true or false");
  expect("config", isText(options.config) || options.config === false, "a path or false");
  expect("timeoutMs", typeof options.timeoutMs === "number" && options.timeoutMs > 0, "a number above 0");
  expect(
    "catalogues",
    isListOf(options.catalogues, isCatalogue),
    `an array of objects with one of ${CATALOGUE_KINDS.join(", ")}`,
  );
  if (options.files !== undefined) assertFiles(options.files);
}
