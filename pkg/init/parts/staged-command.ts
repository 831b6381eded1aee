import type { Setting } from "../setting.ts";

/** The shell line for a git hook. What the project does not install must not stop those who lack it from committing. */
export function stagedCommand({ installation: { manager, command } }: Setting): string {
  return manager ? `${command} --staged` : `if command -v ${command} >/dev/null; then ${command} --staged; fi`;
}
