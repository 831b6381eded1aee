import type { CheckOptions } from "../project/check-project.ts";

/** Serves MCP on stdio, and resolves when the client has gone. */
export async function serve(_options: { roots: readonly string[]; project: CheckOptions }): Promise<void> {
  throw new Error("serve is not written yet");
}
