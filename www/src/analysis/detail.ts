// The finding whose proof or preview is open. It follows the finding through edits, and closes when that is mended.

import { computed, signal } from "@preact/signals";
import type { Edit, Finding, Report } from "ax-check";
import { workspaceId } from "../workspace/store.ts";
import { analysis } from "./results.ts";

const chosen = signal<{ workspaceId: string; finding: Finding; relatedIndex: number } | undefined>(undefined);

/** The same finding in a later report, where its line may have moved. */
export function sameIn({ findings }: Report, finding: Finding): Finding | undefined {
  const distance = (other: Finding) => Math.abs(other.range.start.offset - finding.range.start.offset);
  return findings
    .filter(({ path, fingerprint }) => path === finding.path && fingerprint === finding.fingerprint)
    .toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The edit that writes a generated passage again. */
export const passageEdit = ({ rule, fix }: Finding): Edit | undefined =>
  rule === "AXC-F025" ? fix?.edits[0] : undefined;

/** With the workspace that was analysed, since the finding's offsets are in that text. */
export const detail = computed(() => {
  const [asked, result] = [chosen.value, analysis.value];
  if (!result || asked?.workspaceId !== result.id) return undefined;
  const finding = sameIn(result.report, asked.finding);
  if (!finding || !(passageEdit(finding) ?? finding.related?.[asked.relatedIndex])) return undefined;
  return { finding, relatedIndex: asked.relatedIndex, workspace: result.workspace };
});

/** A finding with nothing more to show closes what was open. */
export function openDetail(finding: Finding, relatedIndex: number): void {
  chosen.value = { workspaceId: workspaceId.value, finding, relatedIndex };
}

export function closeDetail(): void {
  chosen.value = undefined;
}
