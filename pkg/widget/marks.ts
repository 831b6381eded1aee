import type { Finding, Severity } from "../core/types.ts";
import { element, type Child } from "./dom.ts";

const BY_GRAVITY: readonly Severity[] = ["error", "warning", "info"];

export interface Marked {
  nodes: Child[];
  /** A finding has several marks where another overlaps it. */
  marks: Map<Finding, HTMLElement[]>;
}

/** Text that takes up no room, such as a line break or a zero-width space, and so shows no underline. */
const WIDTHLESS = /^[\n\p{Default_Ignorable_Code_Point}\p{Mn}]*$/u;

/** An empty range takes the character after it, if that can be seen. */
function spanOf({ range }: Finding, text: string): [number, number] {
  const start = Math.min(range.start.offset, text.length);
  if (range.end.offset > start) return [start, Math.min(range.end.offset, text.length)];
  const [next = ""] = text.slice(start, start + 2);
  return [start, WIDTHLESS.test(next) ? start : start + next.length];
}

/** Cuts the text wherever a finding starts or ends, and marks each piece by the gravest finding on it. */
export function markText(text: string, findings: readonly Finding[]): Marked {
  const spans = findings.map((finding) => ({ finding, span: spanOf(finding, text) }));
  const cuts = [...new Set([0, text.length, ...spans.flatMap(({ span }) => span)])].toSorted((a, b) => a - b);
  const marks = new Map(findings.map((finding) => [finding, [] as HTMLElement[]]));

  function marked(start: number, end: number): Child {
    const piece = text.slice(start, end);
    const here = spans.filter(({ span }) =>
      piece ? span[0] <= start && end <= span[1] : span[0] === start && span[1] === start,
    );
    const severity = BY_GRAVITY.find((level) => here.some(({ finding }) => finding.severity === level));
    if (!severity) return piece;
    const title = here.map(({ finding }) => `${finding.rule}: ${finding.message}`).join("\n");
    const mark = element("mark", { class: severity, part: "mark", title }, piece);
    const isAllThatShows = here.some(({ span }) => WIDTHLESS.test(text.slice(...span)));
    mark.classList.toggle("point", isAllThatShows);
    for (const { finding } of here) marks.get(finding)?.push(mark);
    return mark;
  }

  const nodes = cuts.flatMap((cut, index) => {
    const next = cuts[index + 1];
    return [marked(cut, cut), next !== undefined && marked(cut, next)];
  });
  return { nodes, marks };
}
