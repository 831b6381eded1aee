import type { Finding, Skipped } from "../core/types.ts";
import { button, element, prose } from "./dom.ts";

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
  return element(
    "li",
    { class: finding.severity, part: "finding" },
    element("p", {}, element("b", {}, finding.severity), " ", ...prose(finding.message)),
    element("p", { class: "help" }, ...prose(finding.help)),
    element("p", { class: "meta" }, `${finding.rule} ${finding.name} · ${place}`),
    onFix && button("fix", label, onFix),
  );
}

export function guessesNote(list: HTMLElement, open: boolean): HTMLElement {
  const summary = element("summary", {}, count(list.childElementCount, "less certain finding"));
  return element("details", { part: "guesses", ...(open && { open: "" }) }, summary, list);
}

export function silencedNote(number: number): HTMLElement {
  const text = `${count(number, "finding")} silenced by a comment or a baseline`;
  return element("p", { class: "silenced", part: "silenced" }, text);
}

export function failureNote(cause: string, onRetry?: () => void): HTMLElement {
  const message = cause.startsWith("ax-check ") ? cause : `ax-check could not run: ${cause}`;
  const retry = onRetry && button("retry", "Try again", onRetry);
  return element("div", { class: "failure", part: "failure" }, element("p", {}, ...prose(message)), retry);
}

export function skippedNote(skipped: readonly Skipped[]): HTMLElement {
  const subjectsByReason = new Map<string, Set<string>>();
  for (const { rule, path, reason } of skipped) {
    const subject = rule === "*" ? (path ?? "A file") : rule;
    subjectsByReason.set(reason, (subjectsByReason.get(reason) ?? new Set<string>()).add(subject));
  }
  const lines = [...subjectsByReason].map(([reason, subjects]) =>
    element("p", {}, `${[...subjects].join(", ")}: `, ...prose(reason)),
  );
  const summary = element("summary", {}, "What could not be checked");
  return element("details", { part: "skipped", open: "" }, summary, ...lines);
}
