import type { InspectedTool } from "ax-check";
import { analysis } from "../../analysis/results.ts";
import { count } from "../../format.ts";
import { showFile } from "../../navigation.ts";
import { usePaging } from "../../ui/paging.tsx";

/** The tools that the project's own code defines. They are what is served, until a server says otherwise. */
export function SourceTools({ tools }: { tools: readonly InspectedTool[] }) {
  const { shown, more, list } = usePaging(tools, 100);
  const isComplete = analysis.value?.inspection.complete;
  return (
    <>
      <div class="source-tools">
        <ul ref={list} aria-label="Tools read from source">
          {shown.map(({ name, description, path, range }) => (
            <li key={`${name}:${path}:${range.start.offset}`}>
              <button type="button" onClick={() => showFile(path, range)}>
                <span class="tool-name">{name}</span>
                <span class="hint truncate">{description}</span>
              </button>
            </li>
          ))}
        </ul>
        {more}
      </div>
      <p class="panel-foot truncate">
        {count(tools.length, "tool")} read from source{isComplete ? "" : " · there may be more"}
      </p>
    </>
  );
}
