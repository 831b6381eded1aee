// `ax-check/node`: the library, and the parts that read a project from disk.

import type { CheckOptions } from "../project/check.ts";
import type { Verification } from "../verify/verification.ts";
import { verify as verifyOnDisk } from "../verify/verify.ts";

export * from "./index.ts";
export { type Catalogue, type CheckOptions, checkProject } from "../project/check.ts";
export type { Section, Verification } from "../verify/verification.ts";

// Its type is spelt out, so that the shipped declarations do not lead to its module's internals.
/** Audits a project and checks its governance, from one read. A section that fails holds its error. */
export const verify: (options?: CheckOptions) => Promise<Verification> = verifyOnDisk;
