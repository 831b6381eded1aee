import { AGENT_HOOKS } from "./parts/agent-hooks.ts";
import { gitlab } from "./parts/gitlab.ts";
import { husky } from "./parts/husky.ts";
import { lefthook } from "./parts/lefthook.ts";
import { preCommit } from "./parts/pre-commit.ts";
import { workflow } from "./parts/workflow.ts";
import type { Setting } from "./setting.ts";

/** One thing that init can set up, in one file. */
export interface Part {
  name: string;
  /** Whether the project shows signs of it. */
  fits(setting: Setting): boolean;
  path(setting: Setting): string;
  /** Another file in which the user has set it up already. */
  elsewhere?(setting: Setting): string | undefined;
  /** The text with ax-check added, or unchanged if it is there. A new file's text is empty. */
  edit(text: string, setting: Setting): string;
  /** What it writes counts on an ax-check that is installed. */
  needsInstall?: boolean;
  /** What the user should know before it is written. */
  advice?(setting: Setting): string | undefined;
  isExecutable?: boolean;
  /** What the user still has to do. */
  nextStep?: string;
}

export const PARTS: readonly Part[] = [workflow, gitlab, ...AGENT_HOOKS, preCommit, husky, lefthook];
