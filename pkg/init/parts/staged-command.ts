import type { Setting } from "../setting.ts";

/** The shell line for a git hook. What the project does not install must not stop those who lack it from committing. */
export function stagedCommand({ installation: { isShared, command } }: Setting): string {
  const [program] = command.split(" ");
  return isShared ? `${command} --staged` : `if command -v ${program} >/dev/null; then ${command} --staged; fi`;
}
