import { computed } from "@preact/signals";
import type { Finding } from "ax-check";
import { ChevronDown, ChevronRight, FileText } from "lucide";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { analysis } from "../../analysis/results.ts";
import { count } from "../../format.ts";
import { groupBy } from "../../group-by.ts";
import { activePane, openPaths, showFile } from "../../navigation.ts";
import { useArrowKeys } from "../../ui/arrow-keys.ts";
import { FindingCount } from "../../ui/finding-count.tsx";
import { Icon } from "../../ui/icon.tsx";
import { workspace } from "../../workspace/store.ts";
import { ChangeMark } from "./change-mark.tsx";
import { type TreeRow, treeRows } from "./tree-rows.ts";

const MOST_TABS = 4;
/** With more files, only the folders of the open one start open. */
const MOST_UNFOLDED = 25;

export const hasTree = computed(() => workspace.value.files.length > MOST_TABS);
/** As one string, so that typing does not draw the tree again. */
const joinedPaths = computed(() => workspace.value.files.map(({ path }) => path).join("\0"));

/** Each finding, under its file and under every folder above that. */
function findingsByPath(findings: readonly Finding[]): Map<string, Finding[]> {
  const places = findings.flatMap((finding) =>
    Array.from(finding.path.matchAll(/\/|$/g), ({ index }) => ({ path: finding.path.slice(0, index + 1), finding })),
  );
  return new Map(
    [...groupBy(places, ({ path }) => path)].map(([path, some]) => [path, some.map(({ finding }) => finding)]),
  );
}

export function FileTree() {
  const paths = joinedPaths.value.split("\0");
  const openPath = openPaths.value[activePane.value];
  const findings = analysis.value?.report.findings;
  const byPath = useMemo(() => findingsByPath(findings ?? []), [findings]);
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  const tree = useArrowKeys<HTMLDivElement>("button");
  const rows = treeRows(
    paths,
    (folder) => chosen[folder] ?? (paths.length <= MOST_UNFOLDED || Boolean(openPath?.startsWith(folder))),
  );
  const setOpen = (folder: string, isOpen: boolean) => setChosen({ ...chosen, [folder]: isOpen });

  // A jump to a file opens its folders, and they stay open.
  useLayoutEffect(() => {
    const folders = Array.from(openPath?.matchAll(/\//g) ?? [], ({ index, input }) => [
      input.slice(0, index + 1),
      true,
    ]);
    setChosen((old) => ({ ...old, ...Object.fromEntries(folders) }));
    tree.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }, [openPath, tree]);

  function moveSideways({ key }: KeyboardEvent, { path, depth, isOpen }: TreeRow, index: number): void {
    const focus = (at: number) => tree.current?.querySelectorAll("button")[at]?.focus();
    if (key === "ArrowRight" && isOpen) focus(index + 1);
    else if (key === "ArrowRight" && isOpen === false) setOpen(path, true);
    else if (key === "ArrowLeft" && isOpen) setOpen(path, false);
    else if (key === "ArrowLeft") focus(rows.findLastIndex((row, at) => at < index && row.depth < depth));
  }

  return (
    <section class="panel file-tree" aria-label="Project">
      <div class="panel-bar">
        <h2 class="eyebrow">Project</h2>
        <span class="hint">{count(paths.length, "file")}</span>
      </div>
      <div role="tree" aria-label="Files of the project" ref={tree}>
        {rows.map((row, index) => (
          <button
            key={row.path}
            type="button"
            role="treeitem"
            title={row.path}
            data-folder={row.path.slice(0, row.path.lastIndexOf("/") + 1)}
            style={{ "--depth": row.depth }}
            aria-level={row.depth}
            aria-expanded={row.isOpen}
            aria-current={row.path === openPath}
            onClick={() => (row.isOpen === undefined ? showFile(row.path) : setOpen(row.path, !row.isOpen))}
            onKeyDown={(event) => moveSideways(event, row, index)}
          >
            <Icon of={row.isOpen === undefined ? FileText : row.isOpen ? ChevronDown : ChevronRight} />
            <span class="tree-label">{row.label}</span>
            {!row.isOpen && <ChangeMark path={row.path} />}
            {!row.isOpen && <FindingCount findings={byPath.get(row.path)} />}
          </button>
        ))}
      </div>
    </section>
  );
}
