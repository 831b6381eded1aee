import type { FailOn } from "../core/types.ts";
import type { Verification } from "./verify.ts";

export function verificationExitCode(_verification: Verification, _failOn: FailOn = "error"): 0 | 1 | 2 {
  throw new Error("verificationExitCode is not written yet");
}
