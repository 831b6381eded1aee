// Checks the file that remark is working on, and gives it the findings as messages.

import type { Range } from "../core/types.ts";
import { announce } from "./announce.ts";
import type { Lines } from "./blank.ts";
import { createPageCheck } from "./check.ts";
import type { CheckSettings, PageFinding } from "./settings.ts";

/** As much of a vfile as the check uses. */
export interface File {
  path: string | undefined;
  cwd: string;
  value: unknown;
  data: { unifiedEngineGiven?: boolean; compilerName?: string };
  message(reason: string, place: Range, origin: string): object;
}

function addMessage(file: File, { message, range, rule, help, severity, fatal, subject, suggestions }: PageFinding) {
  // Every version of vfile takes these arguments, and makes a `source` and a `ruleId` of the last.
  Object.assign(file.message(message, range, `ax-check:${rule}`), {
    // To vfile, false is a warning and undefined is information.
    fatal: severity === "info" && !fatal ? undefined : fatal,
    note: help,
    ...(subject && { actual: subject }),
    ...(suggestions && { expected: suggestions }),
  });
}

export function createFileCheck(settings: CheckSettings): (file: File | undefined, marked: readonly Lines[]) => void {
  const check = createPageCheck(settings);
  return (file, markedFences) => {
    if (file?.value == null) {
      throw new TypeError("ax-check: `check` needs the page's text, so pass the file to `run` with the tree");
    }
    // Docusaurus compiles each page for the client too.
    if (file.data.compilerName === "server") return;
    const findings = check({ path: file.path, cwd: file.cwd, text: String(file), markedFences });
    if (findings.length === 0) return;
    for (const finding of findings) addMessage(file, finding);
    if (settings.report) settings.report(findings);
    // remark-cli's engine shows messages, and fails on fatal ones. Docusaurus and MDX's compiler never look at them.
    else if (!file.data.unifiedEngineGiven) announce(findings);
  };
}
