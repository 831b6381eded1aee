import { type SurfaceFile, TrapError } from "./engine.ts";
import type { Unreadable } from "./types.ts";

/** The source parsers recurse, and have no limit of their own but the stack. */
function reasonFor(error: TrapError): string {
  return /call stack|too much recursion/.test(error.message) ? "it is nested too deeply to parse" : error.message;
}

/** The files that trap on their own, found by halving. */
function culprits(files: readonly SurfaceFile[], attempt: (files: readonly SurfaceFile[]) => void): Unreadable[] {
  try {
    attempt(files);
    return [];
  } catch (error) {
    if (!(error instanceof TrapError) || !files[0]) throw error;
    if (files.length === 1) return [{ path: files[0].path, reason: reasonFor(error) }];
    const middle = files.length >> 1;
    return [...culprits(files.slice(0, middle), attempt), ...culprits(files.slice(middle), attempt)];
  }
}

/** Runs `work`. After a trap that single files cause, runs it again with those files declared unreadable. */
export function isolatingTraps<T>(
  files: readonly SurfaceFile[],
  work: (files: readonly SurfaceFile[], unreadable: Unreadable[]) => T,
): T {
  try {
    return work(files, []);
  } catch (error) {
    if (!(error instanceof TrapError)) throw error;
    // A catalogue that the options point to is absent from most halves, and must not count as a wrong argument.
    const attempt = (some: readonly SurfaceFile[]): void => {
      const present = new Set(some);
      const absent = files.filter((file) => !present.has(file));
      work(
        some,
        absent.map(({ path }) => ({ path, reason: "left out" })),
      );
    };
    attempt([]);
    const unreadable = culprits(files, attempt);
    if (unreadable.length === 0) throw error;
    const lost = new Set(unreadable.map((file) => file.path));
    return work(
      files.filter((file) => !lost.has(file.path)),
      unreadable,
    );
  }
}
