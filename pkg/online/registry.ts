import type { ProgramRunner } from "./run.ts";

export type Answer = "published" | "unpublished" | "unsure" | "timed-out";

export interface LookUpContext {
  programs: ProgramRunner;
  /** The checked project. */
  cwd: string;
  /** An empty folder that is removed afterwards. */
  scratch: string;
  timeoutMs: number;
}

export interface Registry {
  /** Only names that no program or shell could read as an option, a path, a URL or a command. */
  accepts(name: string): boolean;
  /** How to ask about one name, or undefined if the user lacks the program. */
  connect(context: LookUpContext): Promise<((name: string) => Promise<Answer>) | undefined>;
}
