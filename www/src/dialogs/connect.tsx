import { useSignal } from "@preact/signals";
import { listTools } from "ax-check";
import { useEffect, useRef } from "preact/hooks";
import { count } from "../format.ts";
import { addServer, snapshotCommand } from "../import/server.ts";
import { closeDialog } from "../navigation.ts";
import { notify } from "../notices.ts";
import { Dialog, DialogButtons } from "../ui/dialog.tsx";
import { CopyField, TextField } from "../ui/fields.tsx";
import { Prose } from "../ui/prose.tsx";
import { headerName, headerValue, noteSent, url, withheldFor } from "./connect-fields.ts";
import { faultInHeader, type Problem, toProblem } from "./connect-problems.ts";

export function ConnectDialog() {
  const problem = useSignal<Problem | undefined>(undefined);
  const busy = useSignal(false);
  const closing = useRef(new AbortController()).current;
  useEffect(() => () => closing.abort(), [closing]);

  async function connect(): Promise<void> {
    if (busy.value) return;
    const [address, name, value] = [url.value.trim(), headerName.value.trim(), headerValue.value.trim()];
    if (!/^https?:\/\/./i.test(address)) {
      problem.value = { text: "Enter the whole address, starting with `https://` or `http://`." };
      return;
    }
    problem.value = value ? faultInHeader(name, value) : undefined;
    if (problem.value) return;
    busy.value = true;
    noteSent(address, value);
    try {
      const server = await listTools(address, { headers: value ? { [name]: value } : {}, signal: closing.signal });
      if (closing.signal.aborted) return;
      addServer(server);
      notify({ text: `Listed ${count(server.tools?.length ?? 0, "tool")} from ${server.name}.` });
      closeDialog();
    } catch (error) {
      problem.value = toProblem(error, snapshotCommand(address, value && name), value && name);
    } finally {
      busy.value = false;
    }
  }

  return (
    <Dialog title="Connect to an MCP server" onSubmit={connect}>
      <p>Your browser asks the server for its list of tools. No tool is called.</p>
      <TextField label="Server URL" value={url} placeholder="http://localhost:3000/mcp" required />
      <div class="field-row">
        <TextField label="Header name" value={headerName} required={headerValue.value !== ""} />
        <TextField label="Header value (optional)" value={headerValue} placeholder="Bearer …" secret />
      </div>
      {withheldFor.value && !headerValue.value && (
        <p role="status">The header’s value was for {withheldFor.value}, so it is not sent to this address.</p>
      )}
      <p class="hint">The header goes to this server only. It is never saved, and never in a share link.</p>
      {problem.value && (
        <div class="problem" role="alert">
          <p>
            <Prose text={problem.value.text} />
          </p>
          {problem.value.command && (
            <>
              <p>
                Run this in a terminal, and drop the file that it writes in <code>.ax-check/</code> on this page.
              </p>
              <CopyField label="Snapshot command" text={problem.value.command} />
              {problem.value.command.includes("MCP_HEADER") && (
                <p>
                  Set <code>MCP_HEADER</code> to the header’s value first.
                </p>
              )}
            </>
          )}
        </div>
      )}
      <DialogButtons submit={busy.value ? "Connecting…" : "Connect"} busy={busy.value} />
    </Dialog>
  );
}
