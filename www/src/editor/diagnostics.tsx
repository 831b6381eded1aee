import { forEachDiagnostic, type Diagnostic } from "@codemirror/lint";
import type { Command } from "@codemirror/view";
import type { Finding } from "ax-check";
import { render } from "preact";
import { applyFix } from "../analysis/findings.ts";
import { FindingActions, FindingHelp } from "../ui/finding-parts.tsx";
import { LevelIcon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import { editorOffsets } from "./line-endings.ts";

const findingOf = new WeakMap<Diagnostic, Finding>();

function hover(finding: Finding): Node {
  const card = document.createElement("div");
  card.className = "hover-card";
  render(
    <>
      <p class="finding-message">
        <LevelIcon level={finding.severity} />
        <span>
          <Prose text={finding.message} />
        </span>
      </p>
      <FindingHelp finding={finding} />
      <FindingActions finding={finding} />
    </>,
    card,
  );
  return card;
}

export function toDiagnostics(findings: readonly Finding[], content: string): Diagnostic[] {
  const offsetOf = editorOffsets(content);
  return findings.map((finding) => {
    const diagnostic: Diagnostic = {
      from: offsetOf(finding.range.start.offset),
      to: offsetOf(finding.range.end.offset),
      severity: finding.severity,
      message: finding.message,
      renderMessage: () => hover(finding),
    };
    findingOf.set(diagnostic, finding);
    return diagnostic;
  });
}

export const fixAtCursor: Command = ({ state }) => {
  const { head } = state.selection.main;
  let fixable: Finding | undefined;
  forEachDiagnostic(state, (diagnostic, from, to) => {
    const finding = findingOf.get(diagnostic);
    if (finding?.fix && from <= head && head <= to) fixable ??= finding;
  });
  if (fixable) void applyFix(fixable);
  return fixable !== undefined;
};
