import {
  ArrowLeftRight,
  ClipboardPaste,
  Download,
  Ellipsis,
  FilePlus,
  FileUp,
  FolderOpen,
  Pencil,
  Plug,
  Plus,
  Trash2,
} from "lucide";
import { downloadFile } from "../../exports.ts";
import { pickFiles } from "../../import/import-items.ts";
import { dialog, showFile, type DialogRequest } from "../../navigation.ts";
import { Icon } from "../../ui/icon.tsx";
import { Menu, MenuItem } from "../../ui/menu.tsx";
import { removeFile, setServed } from "../../workspace/edits.ts";
import { isSnapshot, type Pane, type WorkspaceFile } from "../../workspace/model.ts";

const opens = (request: DialogRequest) => () => void (dialog.value = request);

export const ADD_ACTIONS = {
  files: [
    { label: "New file…", icon: FilePlus, run: opens({ kind: "new-file", pane: "files" }) },
    { label: "Open files…", icon: FileUp, run: () => pickFiles("files") },
    { label: "Open a folder…", icon: FolderOpen, run: () => pickFiles("folder") },
  ],
  served: [
    { label: "Connect to a server…", icon: Plug, run: opens({ kind: "connect" }) },
    { label: "Paste a catalogue…", icon: ClipboardPaste, run: opens({ kind: "new-file", pane: "served" }) },
    { label: "Open a catalogue…", icon: FileUp, run: () => pickFiles("files", "served") },
  ],
};

export function AddMenu({ pane }: { pane: Pane }) {
  return (
    <Menu label={pane === "files" ? "Add files" : "Add served tools"} class="icon-button" button={<Icon of={Plus} />}>
      {ADD_ACTIONS[pane].map(({ label, icon, run }) => (
        <MenuItem key={label} icon={icon} onSelect={run}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function FileMenu({ file }: { file: WorkspaceFile }) {
  const { path } = file;

  function move(): void {
    setServed(path, !file.server);
    showFile(path);
  }

  return (
    <Menu label={`Actions for ${path}`} class="icon-button" button={<Icon of={Ellipsis} />}>
      <MenuItem icon={Pencil} onSelect={opens({ kind: "rename-file", path })}>
        Rename…
      </MenuItem>
      {!isSnapshot(file) && (file.server || !/\.(md|txt)$/i.test(path)) && (
        <MenuItem icon={ArrowLeftRight} onSelect={move}>
          {file.server ? "Move to files" : "Move to served tools"}
        </MenuItem>
      )}
      <MenuItem icon={Download} onSelect={() => downloadFile(file)}>
        Download
      </MenuItem>
      <MenuItem icon={Trash2} onSelect={() => removeFile(file)}>
        Remove
      </MenuItem>
    </Menu>
  );
}
