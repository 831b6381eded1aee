import { FileText, Plug } from "lucide";
import { analysis } from "../../analysis/results.ts";
import { CodeEditor } from "../../editor/code-editor.tsx";
import { count } from "../../format.ts";
import { openPaths } from "../../navigation.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon } from "../../ui/icon.tsx";
import { isSnapshot, paneOf, type Pane, type WorkspaceFile } from "../../workspace/model.ts";
import { workspace } from "../../workspace/store.ts";
import { ADD_ACTIONS, AddMenu, FileMenu } from "./file-menus.tsx";
import { FileTabs } from "./file-tabs.tsx";
import { SourceTools } from "./source-tools.tsx";

export const PANE_TITLES = { files: "Files", served: "Served tools" };

const EMPTY = {
  files: {
    icon: FileText,
    title: "No files yet",
    text: "Add a README, a skill or an AGENTS.md, or drop files or a folder anywhere.",
  },
  served: {
    icon: Plug,
    title: "No served tools",
    text: "Add what a server really serves, and ax-check compares your files with it.",
  },
};

const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** What the core made of the file, since that decides which rules see it. */
function describe(file: WorkspaceFile): string {
  const { path, server } = file;
  if (!analysis.value) return "";
  const { inspection, configured } = analysis.value;
  const kind = configured.paths.includes(path) ? "settings" : inspection.files.find((each) => each.path === path)?.kind;
  const unread = file.role
    ? "Not read: a scan of this folder passes it over"
    : "Not read: ax-check does not know this kind of file";
  const treatment = kind ? `Read as ${kind}` : unread;
  const catalogue = inspection.catalogues.find((each) => each.path === path);
  const seen = Date.parse(server?.observedAt ?? "");
  return [
    isSnapshot(file) ? "A snapshot" : server ? `Served as “${server.name}”` : treatment,
    catalogue && count(catalogue.tools, "tool"),
    catalogue && `about ${count(catalogue.tokens, "token")}`,
    seen && `listed ${dates.format(seen)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function EmptyPane({ pane }: { pane: Pane }) {
  const { icon, title, text } = EMPTY[pane];
  const tools = pane === "served" ? analysis.value?.inspection.tools.filter(({ served }) => served) : undefined;
  if (tools?.length) return <SourceTools tools={tools} />;
  return (
    <Empty icon={icon} title={title}>
      <p>{text}</p>
      <div class="empty-actions">
        {ADD_ACTIONS[pane].map((action) => (
          <button key={action.label} type="button" class="button" onClick={action.run}>
            <Icon of={action.icon} />
            {action.label}
          </button>
        ))}
      </div>
    </Empty>
  );
}

export function EditorPane({ pane }: { pane: Pane }) {
  const files = workspace.value.files.filter((file) => paneOf(file) === pane);
  const file = files.find(({ path }) => path === openPaths.value[pane]) ?? files[0];
  return (
    <section class={`panel pane pane-${pane}`} aria-label={PANE_TITLES[pane]}>
      <div class="panel-bar">
        <h2 class="eyebrow">{PANE_TITLES[pane]}</h2>
        {file && <FileTabs files={files} open={file} />}
        <div class="panel-tools">
          <AddMenu pane={pane} />
          {file && <FileMenu file={file} />}
        </div>
      </div>
      {file ? <CodeEditor file={file} /> : <EmptyPane pane={pane} />}
      {file && <p class="panel-foot truncate">{describe(file)}</p>}
    </section>
  );
}
