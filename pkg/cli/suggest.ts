import { host } from "../project/host.ts";

/** The candidate that was probably meant: one within a typo or two, else one that the word begins. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  return (
    host.misspellingOf(typed, candidates) ??
    candidates.find((candidate) => typed.length > 2 && candidate.startsWith(typed))
  );
}
