import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Workspace } from "./workspace.ts";

/** One tool of `ax-check serve`. The SDK has checked the arguments against `parameters` before `call` sees them. */
export interface Tool<Arguments> {
  name: string;
  title: string;
  description: string;
  parameters: Record<string, object>;
  required?: string[];
  outputSchema: object;
  /** Whether it uses the servers and registries that the command line named. */
  usesProject: boolean;
  /** What to do after a UserError. */
  nextStep: string;
  /** `signal` says that the client has cancelled the call, or has gone. */
  call(input: Arguments, workspace: Workspace, signal: AbortSignal): Promise<CallToolResult> | CallToolResult;
}

export const SINCE = {
  type: "string",
  description:
    "A git branch, tag or commit, such as HEAD or origin/main. " +
    "Only what the work since then broke is reported, uncommitted work included, with the new name of what was renamed.",
} as const;
