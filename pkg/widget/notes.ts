import type { Finding, Skipped } from "../core/types.ts";
import { element, prose } from "./dom.ts";

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function summarize(findings: readonly Finding[]): string {
  const parts = (["error", "warning", "info"] as const).flatMap((level) => {
    const number = findings.filter((finding) => finding.severity === level).length;
    return number ? count(number, level === "info" ? "note" : level) : [];
  });
  return parts.join(", ") || "No findings";
}

export function findingNote(finding: Finding, snippetPath: string, onFix?: () => void): HTMLElement {
  const { line } = finding.range.start;
  const place = finding.path === snippetPath ? `line ${line}` : `${finding.path}:${line}`;
  const label = finding.fix?.safe ? "Fix" : "Apply suggestion";
  const button = onFix && element("button", { type: "button", part: "fix" }, label);
  if (onFix) button?.addEventListener("click", onFix);
  return element(
    "li",
    { class: finding.severity, part: "finding" },
    element("p", {}, element("b", {}, finding.severity), " ", ...prose(finding.message)),
    element("p", { class: "help" }, ...prose(finding.help)),
    element("p", { class: "meta" }, `${finding.rule} ${finding.name} · ${place}`),
    button,
  );
}

export function skippedNote(skipped: readonly Skipped[], open: boolean): HTMLElement {
  const subjectsByReason = new Map<string, Set<string>>();
  for (const { rule, path, reason } of skipped) {
    const subject = rule === "*" ? (path ?? "A file") : rule;
    subjectsByReason.set(reason, (subjectsByReason.get(reason) ?? new Set<string>()).add(subject));
  }
  const lines = [...subjectsByReason].map(([reason, subjects]) =>
    element("p", {}, `${[...subjects].join(", ")}: `, ...prose(reason)),
  );
  const summary = element("summary", {}, `${count(skipped.length, "check")} skipped`);
  return element("details", { part: "skipped", ...(open && { open: "" }) }, summary, ...lines);
}
