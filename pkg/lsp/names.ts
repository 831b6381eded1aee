// What the editor offers on a name.

import { posix } from "node:path";
import * as lsp from "vscode-languageserver/node";
import type { Cursor, NameAt } from "../core/types.ts";
import { UserError } from "../project/errors.ts";
import { host } from "../project/host.ts";
import { toLocation, toRange, toWorkspaceEdit } from "./convert.ts";
import type { Folder } from "./folder.ts";

export interface Place {
  folder: Folder;
  cursor: Cursor;
}

const markdown = (value: string): lsp.MarkupContent => ({ kind: lsp.MarkupKind.Markdown, value });
const refusal = (message: string) => new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, message);

function nameAt({ folder, cursor }: Place): NameAt | undefined {
  const { project } = folder.checker;
  const ask = () => project.ask((core) => core.nameAt(cursor));
  const named = ask();
  // Most of the code is not loaded.
  const known = named && !named.card ? project.withFilesHolding(named.name, ask) : named;
  return known?.card ? known : undefined;
}

export function hover(place: Place): lsp.Hover | undefined {
  const named = nameAt(place);
  return named && { contents: markdown(named.card), range: toRange(named.range) };
}

export function definitions(place: Place): lsp.Location[] | undefined {
  return nameAt(place)?.definitions.map((location) => toLocation(place.folder, location));
}

export function references(place: Place, { context }: lsp.ReferenceParams): lsp.Location[] | undefined {
  const named = nameAt(place);
  if (!named) return undefined;
  const { project } = place.folder.checker;
  const mentions = project.withFilesHolding(named.name, () => project.ask((core) => core.references(place.cursor)));
  return [...(context.includeDeclaration ? named.definitions : []), ...mentions].map((one) =>
    toLocation(place.folder, one),
  );
}

export function completions({ folder, cursor }: Place): lsp.CompletionList | undefined {
  // Most typing is in source, which has nothing to complete.
  if (host.isSource(cursor.path)) return undefined;
  const items = folder.checker.project
    .ask((core) => core.completions(cursor))
    .map(({ text, range, detail, card }) => ({
      label: text,
      kind: lsp.CompletionItemKind.Function,
      detail,
      documentation: markdown(card),
      textEdit: { range: toRange(range), newText: text },
    }));
  // The next letter may turn a word into `mcp__`, which is completed another way.
  return { isIncomplete: true, items };
}

/** Nothing where there is no such name, so that the editor asks the language's own server. */
export function prepareRename(place: Place): { range: lsp.Range; placeholder: string } | undefined {
  const named = nameAt(place);
  if (named?.renameRefusal) throw refusal(named.renameRefusal);
  return named && { range: toRange(named.range), placeholder: named.name };
}

export function rename(place: Place, newName: string, canMove: boolean): lsp.WorkspaceEdit | undefined {
  const named = nameAt(place);
  if (!named) return undefined;
  const { project } = place.folder.checker;
  if (named.namesake && !canMove) throw refusal(`This editor cannot move ${named.namesake}, which gives it its name.`);
  try {
    const edits = project.withFilesHolding(named.name, () => project.ask((core) => core.rename(place.cursor, newName)));
    const edit = toWorkspaceEdit(place.folder, edits);
    return named.namesake ? withMove(edit, place.folder, named.namesake, newName.trim()) : edit;
  } catch (error) {
    throw error instanceof UserError ? refusal(error.message) : error;
  }
}

/** The texts are edited first, under the paths that they still have. */
function withMove({ changes = {} }: lsp.WorkspaceEdit, folder: Folder, path: string, name: string): lsp.WorkspaceEdit {
  const texts = Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri, version: null }, edits }));
  const to = posix.join(posix.dirname(path), name + posix.extname(path));
  return { documentChanges: [...texts, lsp.RenameFile.create(folder.urisOf(path)[0], folder.urisOf(to)[0])] };
}
