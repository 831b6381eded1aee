import { dialog } from "../navigation.ts";
import { BinDialog } from "./bin.tsx";
import { ConnectDialog } from "./connect.tsx";
import { NewFileDialog, RenameFileDialog } from "./files.tsx";
import { RenameWorkspaceDialog } from "./rename-workspace.tsx";
import { ShareDialog } from "./share.tsx";

export function OpenDialog() {
  const request = dialog.value;
  switch (request?.kind) {
    case "connect":
      return <ConnectDialog />;
    case "share":
      return <ShareDialog />;
    case "bin":
      return <BinDialog />;
    case "new-file":
      return <NewFileDialog pane={request.pane} />;
    case "rename-file":
      return <RenameFileDialog from={request.path} />;
    case "rename-workspace":
      return <RenameWorkspaceDialog />;
    case undefined:
      return null;
  }
}
