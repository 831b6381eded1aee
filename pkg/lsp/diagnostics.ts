import type { Connection, Diagnostic } from "vscode-languageserver/node";
import { isVirtual } from "../project/paths.ts";
import { CONFIG_FILE } from "../project/root.ts";
import { toDiagnostic } from "./convert.ts";
import type { Documents } from "./documents.ts";
import type { Folder } from "./folder.ts";

/** Folders that lie in each other report the same findings, and each is shown once. */
function diagnosticsByUri(folders: readonly Folder[]): Map<string, Diagnostic[]> {
  const byUri = new Map<string, Map<string, Diagnostic>>();
  for (const folder of folders) {
    for (const finding of folder.checker.report?.findings.filter(({ path }) => !isVirtual(path)) ?? []) {
      const identity = `${finding.range.start.offset} ${finding.rule} ${finding.message}`;
      // Only a config switches on the rules about the project as a whole.
      for (const uri of folder.urisOf(finding.path === "." ? CONFIG_FILE : finding.path)) {
        byUri.set(uri, (byUri.get(uri) ?? new Map()).set(identity, toDiagnostic(folder, finding)));
      }
    }
  }
  return new Map([...byUri].map(([uri, diagnostics]) => [uri, [...diagnostics.values()]]));
}

/** Sends the editor what differs from what it has. */
export class Publisher {
  readonly #connection: Connection;
  readonly #documents: Documents;
  /** By URI: the last message, as JSON. */
  #sent = new Map<string, string>();

  constructor(connection: Connection, documents: Documents) {
    this.#connection = connection;
    this.#documents = documents;
  }

  publish(folders: readonly Folder[]): void {
    if (folders.some(({ checker }) => checker.isBehind)) return;
    const byUri = diagnosticsByUri(folders);
    // An open file is answered after each edit, with an empty list too, since an agent waits for that.
    const open = this.#documents.locations.filter((location) =>
      folders.some((one) => one.checker.report && one.pathAt(location)),
    );
    for (const { uri } of open.flatMap((location) => this.#documents.at(location)))
      byUri.set(uri, byUri.get(uri) ?? []);

    // First, since two spellings of an address are one file to the editor.
    for (const uri of this.#sent.keys())
      if (!byUri.has(uri)) void this.#connection.sendDiagnostics({ uri, diagnostics: [] });
    const sent = new Map<string, string>();
    for (const [uri, diagnostics] of byUri) {
      const message = { uri, version: this.#documents.get(uri)?.document.version, diagnostics };
      sent.set(uri, JSON.stringify(message));
      if (sent.get(uri) !== this.#sent.get(uri)) void this.#connection.sendDiagnostics(message);
    }
    this.#sent = sent;
  }
}
