import { existsSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Connection, TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Unsaved } from "../project/load.ts";
import { realLocation } from "../project/targets.ts";

/** Nothing for what is not on this machine's disk. */
export function locationOf(uri: string): string | undefined {
  try {
    return realLocation(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

export function savedContent(location: string): Buffer | undefined {
  try {
    return statSync(location).isFile() ? readFileSync(location) : undefined;
  } catch {
    return undefined;
  }
}

export interface DocumentEvents {
  /** `before` is what counted for the location until now. */
  changed(location: string, before: Buffer | undefined): void;
  saved(location: string): void;
  /** A document was opened or closed. */
  listChanged(): void;
}

/** The files that are open in the editor, by their real locations. Through a symlink, one may be open twice. */
export class Documents {
  readonly #open = new TextDocuments(TextDocument);
  readonly #locations = new Map<string, string>();
  readonly #contents = new Map<string, Buffer>();
  /** A file that is deleted while it is open is no draft, or nothing would say that the docs still name it. */
  readonly #drafts = new Set<string>();

  listen(connection: Connection, events: DocumentEvents): void {
    this.#open.onDidOpen(({ document }) => {
      const location = locationOf(document.uri);
      if (location === undefined) return;
      this.#locations.set(document.uri, location);
      if (!existsSync(location)) this.#drafts.add(location);
      this.#replace(location, document, events);
      events.listChanged();
    });
    this.#open.onDidChangeContent(({ document }) => {
      const location = this.#locations.get(document.uri);
      if (location !== undefined) this.#replace(location, document, events);
    });
    this.#open.onDidSave(({ document }) => {
      const location = this.#locations.get(document.uri);
      if (location === undefined) return;
      this.#drafts.delete(location);
      events.saved(location);
    });
    this.#open.onDidClose(({ document }) => {
      const location = this.#locations.get(document.uri);
      if (location === undefined) return;
      this.#locations.delete(document.uri);
      const [other] = this.at(location);
      if (!other) this.#drafts.delete(location);
      this.#replace(location, other, events);
      events.listChanged();
    });
    this.#open.listen(connection);
  }

  get unsaved(): Unsaved {
    return { contents: this.#contents, drafts: [...this.#drafts] };
  }

  get locations(): string[] {
    return [...new Set(this.#locations.values())];
  }

  get(uri: string): { document: TextDocument; location: string } | undefined {
    const [document, location] = [this.#open.get(uri), this.#locations.get(uri)];
    return document && location !== undefined ? { document, location } : undefined;
  }

  at(location: string): TextDocument[] {
    return [...this.#locations].flatMap(([uri, other]) => (other === location && this.#open.get(uri)) || []);
  }

  /** Whether the editor has text for the location that the disk lacks. */
  isEdited(location: string): boolean {
    const content = this.#contents.get(location);
    return content !== undefined && !savedContent(location)?.equals(content);
  }

  #replace(location: string, document: TextDocument | undefined, events: DocumentEvents): void {
    const before = this.#contents.get(location) ?? savedContent(location);
    if (document) this.#contents.set(location, Buffer.from(document.getText()));
    else this.#contents.delete(location);
    const after = this.#contents.get(location) ?? savedContent(location);
    if (!before || !after?.equals(before)) events.changed(location, before);
  }
}
