// What concerns all the previews of a page at once.

import { replaceLinter, type Linter } from "./linter.ts";

export interface Member {
  /** Checks again, though nothing about the preview has changed. */
  recheck(): void;
  /** Checks again if the last check failed for a reason that may pass. */
  retry(): void;
  /** Checks at once if a check is due, in view or not. */
  hurry(): void;
}

const members = new Set<Member>();

export function retryAll(): void {
  for (const member of members) member.retry();
}

function hurryAll(): void {
  for (const member of members) member.hurry();
}

export function join(member: Member): void {
  members.add(member);
  // A listener that is there already is not added again.
  addEventListener("online", retryAll);
  addEventListener("beforeprint", hurryAll);
}

export function leave(member: Member): void {
  members.delete(member);
}

/** Has every preview check with `linter`, such as the full build or a worker, in place of the slim build. */
export function setLinter(linter: Linter): void {
  if (typeof linter !== "function") throw new TypeError("linter must be a function");
  replaceLinter(linter);
  for (const member of members) member.recheck();
}
