import { ProcessTree } from "../mcp/process-tree.ts";
import { within } from "../mcp/waiting.ts";
import { UserPrograms } from "../project/programs.ts";

const KEPT_OUTPUT_LENGTH = 1024 * 1024;

export interface Outcome {
  code: number | null;
  /** The start of what it printed. */
  stdout: string;
}

export class ProgramRunner extends UserPrograms {
  /** Runs a program without a shell. Undefined if it took too long. */
  async run(
    program: string,
    args: readonly string[],
    { cwd, env, timeoutMs }: { cwd: string; env?: NodeJS.ProcessEnv; timeoutMs: number },
  ): Promise<Outcome | undefined> {
    const tree = new ProcessTree(program, args, { cwd, env: { ...this.environment(), ...env } });
    const { child } = tree;
    let stdout = "";
    child.stdin.end();
    child.stderr.resume();
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (stdout.length < KEPT_OUTPUT_LENGTH) stdout += text;
    });
    const ended = new Promise<Outcome>((resolve) => {
      child.once("close", (code) => resolve({ code, stdout })).once("error", () => resolve({ code: null, stdout }));
    });
    try {
      return await within(timeoutMs, ended);
    } finally {
      await tree.stop(false);
    }
  }
}
