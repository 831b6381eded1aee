// `ax-check/node`: the library, and the parts that read a project from disk.

export * from "./index.ts";
export { checkProject } from "../project/check.ts";
export { verify } from "../verify/verify.ts";
