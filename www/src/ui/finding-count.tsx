import type { Finding } from "ax-check";
import { gravest } from "../analysis/findings.ts";

export function FindingCount({ findings = [] }: { findings: readonly Finding[] | undefined }) {
  if (findings.length === 0) return null;
  return (
    <span class={`badge ${gravest(findings)}`}>
      {findings.length}
      <span class="unseen"> found</span>
    </span>
  );
}
