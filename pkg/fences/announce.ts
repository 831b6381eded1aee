// Shows findings in a host that has no messages of its own, or drops them.

import type { PageFinding } from "./settings.ts";

function lineOf({ path, range: { start }, severity, rule, message }: PageFinding): string {
  return `${path}:${start.line}:${start.column}: ${severity}: ${message} [ax-check ${rule}]`;
}

/** A thrown error is all that stops such a build. It lists the page's other findings too. */
export function announce(findings: readonly PageFinding[]): void {
  const text = findings.map(lineOf).join("\n");
  if (findings.some(({ fatal }) => fatal)) throw new Error(text);
  console.warn(text);
}
