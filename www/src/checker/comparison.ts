import { createToolComparison } from "../../../pkg/core/tool-changes.ts";
import type { Options, ToolChanges } from "../../../pkg/core/types.ts";
import { library } from "../../../pkg/project/host.ts";
import { engine } from "./platform.ts";

const { compareTools, formatToolChanges } = createToolComparison(engine);

export type Moment = "before" | "after";

export interface ComparedCatalogue {
  /** What the release notes call it. */
  name: string;
  content: string;
  complete?: boolean;
}

export type Comparison =
  | { changes: ToolChanges; markdown: string }
  /** Why a side is no catalogue. */
  | { problems: Partial<Record<Moment, string>> };

export const comparisonOperations = {
  /** The core compares a server with its snapshot, so the two stand as those, under one name. */
  compareCatalogues(before: ComparedCatalogue, after: ComparedCatalogue): Comparison {
    const files = [
      { path: "before.json", content: before.content },
      { path: "after.json", content: after.content },
    ];
    const options: Options = {
      snapshots: [{ name: "server", path: "before.json", complete: before.complete }],
      servers: [{ name: "server", path: "after.json", complete: after.complete }],
    };
    // A side that cannot be read would look like one whose tools are all gone.
    const { findings } = library.lintSurface(files, { ...options, only: ["AXC-S001"] });
    const problems = findings.map(({ path, message, range }) => [
      path.replace(".json", ""),
      `Line ${range.start.line}: ${message}`,
    ]);
    if (problems.length > 0) return { problems: Object.fromEntries(problems) };
    const changes = { ...compareTools(files, options), since: before.name };
    return { changes, markdown: formatToolChanges(changes, "markdown") };
  },
};
