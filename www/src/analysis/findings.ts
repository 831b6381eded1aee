import { batch } from "@preact/signals";
import type { Finding, Fix, Severity } from "ax-check";
import { showFile } from "../navigation.ts";
import { applyEdits } from "../workspace/fixing.ts";
import { openDetail, sameIn } from "./detail.ts";
import { settled } from "./results.ts";

export const LEVELS: readonly Severity[] = ["error", "warning", "info"];

/** The same finding in the text as it stands, since the user may have typed since it was shown. */
async function refind(finding: Finding): Promise<Finding | undefined> {
  const result = await settled();
  return result && sameIn(result.report, finding);
}

/** Selects the finding, or a related place, in the editor, and opens its proof or its preview. */
export async function showFinding(finding: Finding, { relatedIndex = 0, goesToRelated = false } = {}): Promise<void> {
  const fresh = await refind(finding);
  const place = goesToRelated ? fresh?.related?.[relatedIndex] : fresh;
  if (!fresh || !place) return;
  batch(() => {
    openDetail(fresh, relatedIndex);
    showFile(place.path, place.range);
  });
}

export const fixesOf = ({ fix, otherFixes = [] }: Finding): Fix[] => (fix ? [fix, ...otherFixes] : otherFixes);

export const gravestFirst = (findings: readonly Finding[], levels = LEVELS): Finding[] =>
  LEVELS.filter((level) => levels.includes(level)).flatMap((level) =>
    findings.filter(({ severity }) => severity === level),
  );

/** `choice` is an index into `fixesOf`. */
export async function applyFix(finding: Finding, choice = 0): Promise<void> {
  const fresh = await refind(finding);
  const edits = (fresh && fixesOf(fresh)[choice]?.edits) ?? [];
  const first = edits.toSorted((a, b) => a.range.start.offset - b.range.start.offset)[0];
  if (!first) return;
  applyEdits(edits);
  const end = { ...first.range.start, offset: first.range.start.offset + first.text.length };
  showFile(first.path, { start: end, end });
}

const LONGEST_QUOTED_FIX = 40;

export function fixLabel({ edits: [edit, ...others] }: Fix): string {
  if (!edit || others.length > 0) return "Apply the fix";
  if (edit.text === "") return "Remove it";
  const replaces = edit.range.end.offset > edit.range.start.offset;
  const quotable = replaces && edit.text.length <= LONGEST_QUOTED_FIX && !/[`\n]/.test(edit.text);
  return quotable ? `Change to \`${edit.text}\`` : "Apply the fix";
}

export function gravest(findings: readonly Finding[]): Severity | undefined {
  return LEVELS.find((level) => findings.some((finding) => finding.severity === level));
}
