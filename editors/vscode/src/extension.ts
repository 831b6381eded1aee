import type { ExtensionContext } from "vscode";
import { LanguageClient, type ServerOptions, TransportKind } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  // The workspace may be untrusted, so the server is the bundled one, runs on the editor's own Node, and starts
  // outside the workspace.
  const server: ServerOptions = {
    module: context.asAbsolutePath("dist/server.cjs"),
    transport: TransportKind.stdio,
    options: { cwd: context.extensionPath },
  };
  // Every language, as a tool that is renamed in source leaves the docs stale.
  client = new LanguageClient("ax-check", "ax-check", server, { documentSelector: [{ scheme: "file" }] });
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
