import * as lsp from "vscode-languageserver/node";
import { host } from "../project/host.ts";
import type { LoadOptions } from "../project/options.ts";
import { quickFixes } from "./actions.ts";
import { overrideInConfig } from "./config-edit.ts";
import { Publisher } from "./diagnostics.ts";
import { Documents } from "./documents.ts";
import { Folders } from "./folders.ts";
import * as names from "./names.ts";

function capabilitiesFor({ textDocument }: lsp.ClientCapabilities): lsp.ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
    codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    completionProvider: { triggerCharacters: ["`", '"', "_", "-", "#", ".", "/"] },
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

/**
 * Speaks the Language Server Protocol on standard input and output, until the editor ends it. `settings` name no
 * catalogue, so no server of a project is ever started.
 */
export function startServer(settings: LoadOptions = {}): void {
  const connection = lsp.createConnection(process.stdin, process.stdout);
  const documents = new Documents();
  const publisher = new Publisher(connection, documents);
  const folders: Folders = new Folders({ connection, documents, settings, reported: () => refresh() });
  let client: lsp.ClientCapabilities = {};

  function refresh(): void {
    folders.adoptLoneFiles();
    publisher.publish(folders.all);
  }

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    const uris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : [rootUri ?? []].flat();
    connection.onInitialized(() => {
      for (const uri of uris) folders.add(uri);
      if (!client.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of removed) folders.remove(uri);
        for (const { uri } of added) folders.add(uri);
        refresh();
      });
    });
    return { capabilities: capabilitiesFor(client), serverInfo: { name: "ax-check", version: host.about().version } };
  });
  connection.onShutdown(() => folders.all.forEach(({ checker }) => checker.close()));

  documents.listen(connection, {
    changed: (location, before) => folders.all.forEach(({ checker }) => checker.edited(location, before)),
    saved: () => folders.all.forEach((folder) => folder.showFailure()),
    listChanged: refresh,
  });

  /** Answers a request about a place, unless the editor has given it up or no project reads the file. */
  function atPlace<Params extends lsp.TextDocumentPositionParams, Result>(
    answer: (place: names.Place, params: Params) => Result | undefined,
  ) {
    return async (params: Params, token: lsp.CancellationToken): Promise<Result | null> => {
      const open = documents.get(params.textDocument.uri);
      const held = open && !token.isCancellationRequested && (await folders.holding(open.location));
      if (!held) return null;
      return (
        answer(
          { folder: held.folder, cursor: { path: held.path, offset: open.document.offsetAt(params.position) } },
          params,
        ) ?? null
      );
    };
  }

  connection.onHover(atPlace(names.hover));
  connection.onDefinition(atPlace(names.definitions));
  connection.onReferences(atPlace(names.references));
  connection.onCompletion(atPlace(names.completions));
  connection.onPrepareRename(atPlace(names.prepareRename));
  const can = (operation: lsp.ResourceOperationKind) =>
    client.workspace?.workspaceEdit?.resourceOperations?.includes(operation) ?? false;
  connection.onRenameRequest(
    atPlace((place, { newName }: lsp.RenameParams) => names.rename(place, newName, can("rename"))),
  );
  connection.onCodeAction(async ({ textDocument, range, context }, token) => {
    const open = documents.get(textDocument.uri);
    const isWanted = context.only?.includes(lsp.CodeActionKind.QuickFix) ?? true;
    const held = open && isWanted && !token.isCancellationRequested && (await folders.holding(open.location));
    if (!held) return [];
    const canCreate = can("create");
    return quickFixes(held.folder, held.path, range, (finding) => overrideInConfig(held.folder, finding, canCreate));
  });

  connection.listen();
}
