// Checks a page's own Markdown, whichever parser read it.

import { reportedPath } from "../core/reported-path.ts";
import type { FailOn, Report, Severity } from "../core/types.ts";
import { toRequest } from "../widget/request.ts";
import { blankFences, type Lines } from "./blank.ts";
import { loadLibrary, projectPath } from "./node.ts";
import type { CheckSettings, PageFinding } from "./settings.ts";

export interface Page {
  path: string | undefined;
  cwd?: string | undefined;
  text: string;
  markedFences: readonly Lines[];
}

/** Is read as a manual, and does not send anyone to a README that is not at fault. */
const UNNAMED_PAGE = "page.md";

const FATAL: Record<FailOn, readonly Severity[]> = {
  never: [],
  error: ["error"],
  warning: ["error", "warning"],
  info: ["error", "warning", "info"],
};

/** Why the report does not speak for the page, if it does not. */
function failureOf({ failures = [], skipped }: Report, page: string): string | undefined {
  const [failure] = failures;
  if (failure) return failure.path ? `${failure.path}: ${failure.reason}` : failure.reason;
  return skipped.find(({ rule, path }) => rule === "*" && path === page)?.reason;
}

export function createPageCheck(settings: CheckSettings): (page: Page) => PageFinding[] {
  const { lintSurface } = loadLibrary();

  function lint(path: string, content: string) {
    const { files, options } = toRequest({ path, content }, settings);
    // The page may be one of the site's `files` too.
    const distinct = files.filter((file, index) => index === 0 || reportedPath(String(file?.path)) !== path);
    const report = lintSurface(distinct, options);
    return { findings: report.findings, failure: failureOf(report, path) };
  }

  // An empty page shows what is wrong with the settings, before a real one can be blamed for it.
  try {
    const { failure } = lint(UNNAMED_PAGE, "");
    if (failure) throw new TypeError(failure);
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "TypeError") throw error;
    throw new TypeError(`ax-check: in the settings for \`check\`, ${error.message}`, { cause: error });
  }

  return (page) => {
    const path = page.path ? reportedPath(projectPath(page.path, page.cwd)) : UNNAMED_PAGE;
    const { findings, failure } = lint(path, blankFences(page.text, page.markedFences));
    if (failure) throw new Error(`ax-check: ${path} was not checked: ${failure}`);
    // Those on the catalogue and the other files would come again with every page.
    return findings
      .filter((finding) => finding.path === path)
      .map((finding) => ({ ...finding, fatal: FATAL[settings.failOn ?? "error"].includes(finding.severity) }));
  };
}
