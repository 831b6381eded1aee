import { useLayoutEffect, useRef } from "preact/hooks";
import { gravest } from "../../analysis/findings.ts";
import { analysis } from "../../analysis/results.ts";
import { baseName, count } from "../../format.ts";
import { groupBy } from "../../group-by.ts";
import { showFile } from "../../navigation.ts";
import type { WorkspaceFile } from "../../workspace/model.ts";

const MOST_TABS = 4;

/** The file's name, or its folder too where names repeat, as every skill's does. */
function tabLabel(path: string, files: readonly WorkspaceFile[]): string {
  const repeats = files.some((other) => other.path !== path && baseName(other.path) === baseName(path));
  return repeats ? path.split("/").slice(-2).join("/") : baseName(path);
}

export function FileTabs({ files, open }: { files: readonly WorkspaceFile[]; open: WorkspaceFile }) {
  const byPath = groupBy(analysis.value?.report.findings ?? [], (finding) => finding.path);
  const tabs = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    tabs.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [open.path]);

  if (files.length > MOST_TABS) {
    return (
      <select aria-label="Open file" value={open.path} onChange={({ currentTarget }) => showFile(currentTarget.value)}>
        {files.map(({ path }) => (
          <option key={path} value={path}>
            {path}
            {byPath.has(path) && ` (${count(byPath.get(path)?.length ?? 0, "finding")})`}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div class="tabs" ref={tabs}>
      {files.map(({ path }) => {
        const findings = byPath.get(path) ?? [];
        return (
          <button
            key={path}
            type="button"
            title={path}
            aria-current={path === open.path}
            onClick={() => showFile(path)}
          >
            {tabLabel(path, files)}
            {findings.length > 0 && (
              <span class={`badge ${gravest(findings)}`}>
                {findings.length}
                <span class="unseen"> found</span>
              </span>
            )}
          </button>
        );
      })}
    </div>
  );
}
