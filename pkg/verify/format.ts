import type { Verification } from "./verify.ts";

export function formatVerification(_verification: Verification, _options: { color?: boolean } = {}): string {
  throw new Error("formatVerification is not written yet");
}
