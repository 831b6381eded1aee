import type { Report } from "../core/types.ts";
import type { CheckOptions } from "../project/check-project.ts";

/** `null` was switched off or had nothing to read: incomplete, not a pass. */
export type Section = Report | { error: string } | null;

export interface Verification {
  audit: Section;
  governance: Section;
}

export async function verify(_options: CheckOptions = {}): Promise<Verification> {
  throw new Error("verify is not written yet");
}
