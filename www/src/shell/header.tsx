import { BookOpen, ChartBarDecreasing, Download, GitCompareArrows, Link, Moon, Plug, SquareCode, Sun } from "lucide";
import { downloadPatch, downloadReport } from "../exports.ts";
import { dialog, view } from "../navigation.ts";
import { switchTheme, theme } from "../theme.ts";
import { Icon } from "../ui/icon.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { SaveState, WorkspaceMenu } from "./workspace-menu.tsx";

const VIEWS = [
  { id: "editor", label: "Editor", icon: SquareCode },
  { id: "catalogue", label: "Catalogue", icon: ChartBarDecreasing },
  { id: "compare", label: "Compare", icon: GitCompareArrows },
  { id: "rules", label: "Rules", icon: BookOpen },
] as const;

export function Header() {
  const themeLabel = `Switch to the ${theme.value === "dark" ? "light" : "dark"} theme`;
  return (
    <header class="header">
      <div class="header-start">
        <h1 class="brand">
          <img src="favicon.svg" alt="" width={26} height={26} />
          <span class="wide-only">ax-check</span>
        </h1>
        <WorkspaceMenu />
        <SaveState />
      </div>
      <nav class="segments views" aria-label="Views">
        {VIEWS.map(({ id, label, icon }) => (
          <button key={id} type="button" aria-current={view.value === id && "page"} onClick={() => (view.value = id)}>
            <Icon of={icon} />
            {label}
          </button>
        ))}
      </nav>
      <div class="header-end">
        <button type="button" class="icon-button" title={themeLabel} aria-label={themeLabel} onClick={switchTheme}>
          <Icon of={theme.value === "dark" ? Sun : Moon} />
        </button>
        <Menu label="Download the report or the fixes" class="icon-button" button={<Icon of={Download} />}>
          <MenuItem hint="The report as the library returns it" onSelect={() => downloadReport("json")}>
            JSON
          </MenuItem>
          <MenuItem hint="For code scanning and editors" onSelect={() => downloadReport("sarif")}>
            SARIF
          </MenuItem>
          <MenuItem hint="Your edits and the fixes that you applied" onSelect={() => downloadPatch("none")}>
            Your changes, as a patch
          </MenuItem>
          <MenuItem
            hint="Those changes, and fixes that cannot alter a file’s meaning"
            onSelect={() => downloadPatch("safe")}
          >
            Safe fixes, as a patch
          </MenuItem>
          <MenuItem hint="With the suggestions too, which you should review" onSelect={() => downloadPatch("all")}>
            All fixes, as a patch
          </MenuItem>
        </Menu>
        <button type="button" class="button" onClick={() => (dialog.value = { kind: "share" })}>
          <Icon of={Link} />
          <span class="wide-only">Share</span>
        </button>
        <button type="button" class="button primary" onClick={() => (dialog.value = { kind: "connect" })}>
          <Icon of={Plug} />
          <span class="wide-only">Connect</span>
        </button>
      </div>
    </header>
  );
}
