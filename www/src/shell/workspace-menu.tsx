import { ChevronsUpDown, FolderOpen, Pencil, Plus, Trash2 } from "lucide";
import { EXAMPLES } from "../examples/index.ts";
import { count } from "../format.ts";
import { pickFiles } from "../import/import-items.ts";
import { dialog } from "../navigation.ts";
import { Icon } from "../ui/icon.tsx";
import { Menu, MenuGroup, MenuItem } from "../ui/menu.tsx";
import { deleteCurrent, open, openExample, openNew } from "../workspace/opening.ts";
import { saved, saveFailed } from "../workspace/saving.ts";
import { current } from "../workspace/store.ts";

const dates = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export function SaveState() {
  if (current.value.example) return <span class="save-state">Example</span>;
  if (saveFailed.value) return <span class="tag error">Not saved</span>;
  return <span class="save-state">Saved in this browser</span>;
}

export function WorkspaceMenu() {
  const { id, workspace, example } = current.value;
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
              hint={`${count(entry.workspace.files.length, "file")} · ${dates.format(entry.savedAt)}`}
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
        {!example && (
          <>
            <MenuItem icon={Pencil} onSelect={() => (dialog.value = { kind: "rename-workspace" })}>
              Rename this workspace…
            </MenuItem>
            <MenuItem icon={Trash2} onSelect={deleteCurrent}>
              Delete this workspace
            </MenuItem>
          </>
        )}
      </MenuGroup>
    </Menu>
  );
}
