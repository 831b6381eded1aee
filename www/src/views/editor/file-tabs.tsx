import { useLayoutEffect, useRef } from "preact/hooks";
import { analysis } from "../../analysis/results.ts";
import { baseName } from "../../format.ts";
import { groupBy } from "../../group-by.ts";
import { showFile } from "../../navigation.ts";
import { FindingCount } from "../../ui/finding-count.tsx";
import type { WorkspaceFile } from "../../workspace/model.ts";
import { ChangeMark } from "./change-mark.tsx";
import { hasTree } from "./file-tree.tsx";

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

  if (hasTree.value) return <p class="open-path truncate">{open.path}</p>;
  return (
    <div class="tabs" ref={tabs}>
      {files.map(({ path }) => (
        <button key={path} type="button" title={path} aria-current={path === open.path} onClick={() => showFile(path)}>
          {tabLabel(path, files)}
          <ChangeMark path={path} />
          <FindingCount findings={byPath.get(path)} />
        </button>
      ))}
    </div>
  );
}
