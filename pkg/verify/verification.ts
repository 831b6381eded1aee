import type { Report } from "../core/types.ts";

/** `null` was switched off or had nothing to read: incomplete, not a pass. */
export type Section = Report | { error: string } | null;

/** There is no overall flag: each section speaks for itself. */
export interface Verification {
  /** Families D, S, F and G. A finding about a tool has its `context`. */
  audit: Section;
  /** Family V. */
  governance: Section;
}

export const SECTIONS = ["audit", "governance"] as const;

export function isReport(section: Section): section is Report {
  return section !== null && !("error" in section);
}
