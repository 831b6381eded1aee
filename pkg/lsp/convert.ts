// From the core's shapes to the protocol's. Both count UTF-16 units; the protocol's lines and columns start at 0.

import * as lsp from "vscode-languageserver/node";
import { isHouseRule } from "../core/house-rule.ts";
import type { Edit, Finding, Location, Position, Range, Severity } from "../core/types.ts";
import { isVirtual } from "../project/paths.ts";
import type { Folder } from "./folder.ts";

const SEVERITIES: Record<Severity, lsp.DiagnosticSeverity> = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  info: lsp.DiagnosticSeverity.Information,
};

const toPosition = ({ line, column }: Position): lsp.Position => ({ line: line - 1, character: column - 1 });

export const toRange = ({ start, end }: Range): lsp.Range => ({ start: toPosition(start), end: toPosition(end) });

export function toLocation(folder: Folder, { path, range }: Location): lsp.Location {
  return { uri: folder.urisOf(path)[0], range: toRange(range) };
}

export function toWorkspaceEdit(folder: Folder, edits: readonly Edit[]): lsp.WorkspaceEdit {
  const changes: Record<string, lsp.TextEdit[]> = {};
  for (const { path, range, text } of edits) {
    (changes[folder.urisOf(path)[0]] ??= []).push({ range: toRange(range), newText: text });
  }
  return { changes };
}

export function toDiagnostic(folder: Folder, finding: Finding): lsp.Diagnostic {
  const related = (finding.related ?? []).filter(({ path }) => !isVirtual(path));
  return {
    range: toRange(finding.range),
    severity: SEVERITIES[finding.severity],
    source: "ax-check",
    code: finding.rule,
    // The rules' pages are shipped beside the script, so they are of this version and need no network.
    ...(!isHouseRule(finding.rule) && {
      codeDescription: { href: new URL(`rules/${finding.rule}.md`, import.meta.url).href },
    }),
    message: `${finding.message}\n${finding.help}`,
    ...(related.length > 0 && {
      relatedInformation: related.map((one) => ({ location: toLocation(folder, one), message: one.message })),
    }),
  };
}
