import { isAbsolute, join, relative } from "node:path";
import type { Finding, Fix, Report } from "../core/types.ts";
import { isInside, isVirtual, pathOf, withSlashes } from "../project/paths.ts";

// The core's paths start at the project's root. People open files from their working directory, and GitHub from
// the repository's root.

export type PathMap = (path: string) => string;

interface Located {
  root: string;
  locations?: ReadonlyMap<string, string>;
}

/** Maps the core's paths to ones that lead from `base` to the same files. */
export function pathsFrom(base: string, { root, locations }: Located): PathMap {
  const known = new Map<string, string>();
  const convert = (path: string): string => {
    if (isVirtual(path) && !locations?.has(path)) return path;
    // The disk may compose accents otherwise than the core does. A link that is read under its own name keeps it.
    const real = locations?.get(path);
    // Nearly always so, and path arithmetic is slow enough to show at a thousand files.
    if (base === root && real === `${root}/${path}`) return path;
    const location = real && pathOf(root, real) === path ? real : join(root, path);
    const route = relative(base, location) || ".";
    const isFar = !isInside(base, location) && (isAbsolute(route) || location.length < route.length);
    return withSlashes(isFar ? location : route);
  };
  return (path) => known.get(path) ?? (known.set(path, convert(path)).get(path) as string);
}

export function relocated<T extends { path?: string }>(items: readonly T[], map: PathMap): T[] {
  return items.map((item) => (item.path ? { ...item, path: map(item.path) } : item));
}

export function relocateFinding(finding: Finding, map: PathMap): Finding {
  const { related, fix, otherFixes, context } = finding;
  const moved = (one: Fix): Fix => ({ ...one, edits: relocated(one.edits, map) });
  return {
    ...finding,
    path: map(finding.path),
    ...(related && { related: relocated(related, map) }),
    ...(fix && { fix: moved(fix) }),
    ...(otherFixes && { otherFixes: otherFixes.map(moved) }),
    ...(context && {
      context: {
        ...context,
        callers: context.callers.map((caller) => ("path" in caller ? { ...caller, path: map(caller.path) } : caller)),
        test_files: context.test_files.map(map),
      },
    }),
  };
}

export function relocateReport(report: Report, map: PathMap): Report {
  const findings = report.findings.map((finding) => relocateFinding(finding, map));
  return {
    ...report,
    findings,
    skipped: relocated(report.skipped, map),
    ...(report.failures && { failures: relocated(report.failures, map) }),
  };
}
