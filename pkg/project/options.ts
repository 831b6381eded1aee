import type { Baseline, Options } from "../core/types.ts";
import type { Connection } from "../mcp/connection.ts";

/** Where to learn what is served. Catalogues given one name are merged. */
export type Catalogue =
  /** A live server, by URL or by command. */
  | Connection
  /** A file that lists tools. */
  | { name?: string; tools: string }
  /** A source file, or a folder of them. */
  | { name?: string; source: string }
  /** An entry of the project's own MCP config. */
  | { name?: string; server: string; headers?: Record<string, string> };

/** The library's options, which win over the config file, and what to read from disk. */
export interface CheckOptions extends Omit<Options, "tree" | "unreadable" | "baseline"> {
  /** What relative paths start from. Default: the process's working directory. */
  cwd?: string;
  /** Files and folders to check. Default: `cwd`. */
  paths?: string[];
  catalogues?: Catalogue[];
  /** The config file, or false for none. Default: the project's ax-check.config.json. */
  config?: string | false;
  /** A baseline or its path, or false for none. Default: the one that the config file names. */
  baseline?: Baseline | string | false;
  /** Ask npm and pip whether the packages that the files name are published. */
  online?: boolean;
  /** How long each server or registry may take. Default 30,000. */
  timeoutMs?: number;
}

export interface LoadOptions extends CheckOptions {
  /** Also read tests and other source, for the places that name a tool. */
  references?: boolean;
  /** Read nothing whose real path is outside these folders. */
  confineTo?: string[];
}
