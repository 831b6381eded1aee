// `ax-check/node`: the library, and the parts that read a project from disk.

export * from "./index.ts";
export { type Catalogue, type CheckOptions, checkProject } from "../project/check.ts";
export { type Section, type Verification, verify } from "../verify/verify.ts";
