import { ArchiveRestore, ChevronsUpDown, FolderOpen, Pencil, Plus, Trash2 } from "lucide";
import { EXAMPLES } from "../examples/index.ts";
import { count, formatTime } from "../format.ts";
import { pickFiles } from "../import/import-items.ts";
import { dialog } from "../navigation.ts";
import { Icon } from "../ui/icon.tsx";
import { Menu, MenuGroup, MenuItem } from "../ui/menu.tsx";
import { open, openExample, openNew } from "../workspace/opening.ts";
import { deleted, saved, saveFailed, setDeleted } from "../workspace/saving.ts";
import { current } from "../workspace/store.ts";

export function SaveState() {
  if (current.value.example) return <span class="save-state">Example</span>;
  if (saveFailed.value) return <span class="tag error">Not saved</span>;
  return <span class="save-state">Saved in this browser</span>;
}

export function WorkspaceMenu() {
  const { id, workspace, bin, example } = current.value;
  const binned = bin.length + deleted.value.length;
  const button = (
    <>
      <span class="truncate">{workspace.name}</span>
      <Icon of={ChevronsUpDown} />
    </>
  );
  return (
    <Menu label={`Workspace: ${workspace.name}`} class="button workspace-button" button={button}>
      <MenuGroup title="Examples">
        {EXAMPLES.map((each) => (
          <MenuItem key={each.id} hint={each.summary} current={each.id === example} onSelect={() => openExample(each)}>
            {each.workspace.name}
          </MenuItem>
        ))}
      </MenuGroup>
      {saved.value.length > 0 && (
        <MenuGroup title="Saved in this browser">
          {saved.value.map((entry) => (
            <MenuItem
              key={entry.id}
              hint={`${count(entry.workspace.files.length, "file")} · ${formatTime(entry.savedAt)}`}
              current={entry.id === id}
              onSelect={() => open(entry)}
            >
              {entry.workspace.name}
            </MenuItem>
          ))}
        </MenuGroup>
      )}
      <MenuGroup>
        <MenuItem icon={Plus} onSelect={() => openNew()}>
          New workspace
        </MenuItem>
        <MenuItem icon={FolderOpen} onSelect={() => pickFiles("folder")}>
          Open a folder…
        </MenuItem>
        {binned > 0 && (
          <MenuItem
            icon={ArchiveRestore}
            hint={count(binned, "item")}
            onSelect={() => (dialog.value = { kind: "bin" })}
          >
            Bin…
          </MenuItem>
        )}
        {!example && (
          <>
            <MenuItem icon={Pencil} onSelect={() => (dialog.value = { kind: "rename-workspace" })}>
              Rename this workspace…
            </MenuItem>
            <MenuItem icon={Trash2} onSelect={() => setDeleted(id, true)}>
              Delete this workspace
            </MenuItem>
          </>
        )}
      </MenuGroup>
    </Menu>
  );
}
