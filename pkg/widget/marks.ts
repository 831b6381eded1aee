import type { Finding, Severity } from "../core/types.ts";
import { element, type Child } from "./dom.ts";

const BY_GRAVITY: readonly Severity[] = ["error", "warning", "info"];

export interface Marked {
  nodes: Child[];
  /** A finding has several marks where another overlaps it. */
  marks: Map<Finding, HTMLElement[]>;
}

/** An empty range would be invisible, so it takes the character after it. */
function spanOf({ range }: Finding, text: string): [number, number] {
  const start = Math.min(range.start.offset, text.length);
  const next = start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
  return [start, Math.min(Math.max(range.end.offset, next), text.length)];
}

/** Cuts the text wherever a finding starts or ends, and marks each piece by the gravest finding on it. */
export function markText(text: string, findings: readonly Finding[]): Marked {
  const spans = findings.map((finding) => ({ finding, span: spanOf(finding, text) }));
  const cuts = [...new Set([0, text.length, ...spans.flatMap(({ span }) => span)])].toSorted((a, b) => a - b);
  const marks = new Map(findings.map((finding) => [finding, [] as HTMLElement[]]));

  const nodes = cuts.slice(1).map((end, index) => {
    const start = cuts[index] as number;
    const piece = text.slice(start, end);
    const here = spans.filter(({ span }) => span[0] <= start && end <= span[1]).map(({ finding }) => finding);
    const severity = BY_GRAVITY.find((level) => here.some((finding) => finding.severity === level));
    if (!severity) return piece;
    const title = here.map((finding) => `${finding.rule}: ${finding.message}`).join("\n");
    const mark = element("mark", { class: severity, part: "mark", title }, piece);
    for (const finding of here) marks.get(finding)?.push(mark);
    return mark;
  });
  return { nodes, marks };
}
