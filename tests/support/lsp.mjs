import { once } from "node:events";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { read, start } from "./cli.mjs";

/** A wait that takes this long has hung. */
const HUNG_MS = 60_000;

const CAPABILITIES = {
  workspace: {
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename"] },
  },
  textDocument: { rename: { prepareSupport: true } },
};

/** An editor, as far as the protocol goes. Paths are relative to `root`. */
export class Editor {
  /** By path. */
  diagnostics = new Map();
  /** Each `publishDiagnostics`, in order. */
  published = [];
  messages = [];
  #open = new Map();
  #waiting = new Set();
  #sent;

  static async start(t, root, { folders = [root], args = [], env } = {}) {
    const editor = new Editor(root, start(root, ["lsp", ...args], { env }));
    t.after(async () => {
      // On Windows a message may still be on its way, and writing to a server that has gone would fail the test.
      await Promise.allSettled([editor.#sent]);
      editor.child.kill();
    });
    const workspaceFolders = folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: folder }));
    const given = { processId: null, rootUri: null, capabilities: CAPABILITIES, workspaceFolders };
    editor.capabilities = (await editor.request("initialize", given)).capabilities;
    await editor.notify("initialized", {});
    return editor;
  }

  constructor(root, child) {
    Object.assign(this, { root, child, connection: createProtocolConnection(child.stdout, child.stdin) });
    const on = (method, take) =>
      this.connection.onNotification(method, (params) => {
        take(params);
        for (const test of this.#waiting) test();
      });
    on("textDocument/publishDiagnostics", (params) => {
      this.published.push({ ...params, path: this.pathOf(params.uri) });
      this.diagnostics.set(this.pathOf(params.uri), params.diagnostics);
    });
    on("window/showMessage", ({ message }) => this.messages.push(message));
    this.connection.onRequest("client/registerCapability", () => null);
    this.connection.listen();
  }

  uri = (path) => pathToFileURL(join(this.root, path)).href;
  pathOf = (uri) => relative(this.root, fileURLToPath(uri)).replaceAll("\\", "/");
  request = (method, params) => this.connection.sendRequest(method, params);
  notify = (method, params) => (this.#sent = this.connection.sendNotification(method, params));
  text = (path) => this.#open.get(path)?.text ?? read(this.root, path);

  open(path, text = read(this.root, path)) {
    this.#open.set(path, { text, version: 1 });
    return this.notify("textDocument/didOpen", {
      textDocument: { uri: this.uri(path), languageId: "", version: 1, text },
    });
  }

  /** Gives the new version. Nothing is saved. */
  type(path, text) {
    if (!this.#open.has(path)) this.open(path);
    const version = this.#open.get(path).version + 1;
    this.#open.set(path, { text, version });
    this.notify("textDocument/didChange", {
      textDocument: { uri: this.uri(path), version },
      contentChanges: [{ text }],
    });
    return version;
  }

  close(path) {
    this.#open.delete(path);
    return this.notify("textDocument/didClose", { textDocument: { uri: this.uri(path) } });
  }

  /** A request about the place just inside the first `word` of a file, or at its end. */
  at(method, path, word, { atEnd = false, ...more } = {}) {
    if (!this.#open.has(path)) this.open(path);
    const text = this.text(path);
    const position = TextDocument.create("", "", 0, text).positionAt(text.indexOf(word) + (atEnd ? word.length : 1));
    return this.request(`textDocument/${method}`, {
      textDocument: { uri: this.uri(path) },
      position,
      range: { start: position, end: position },
      ...more,
    });
  }

  actions = (path, word) => this.at("codeAction", path, word, { context: { diagnostics: [] } });

  apply({ changes = {}, documentChanges = [] }) {
    for (const { uri } of documentChanges.filter(({ kind }) => kind === "create")) this.open(this.pathOf(uri), "");
    const listed = documentChanges.flatMap(({ textDocument, edits }) => (edits ? [[textDocument.uri, edits]] : []));
    for (const [uri, edits] of [...Object.entries(changes), ...listed]) {
      const path = this.pathOf(uri);
      this.type(path, TextDocument.applyEdits(TextDocument.create(uri, "", 0, this.text(path)), edits));
    }
  }

  /** The errors and warnings, such as "F006 README.md:3". */
  get places() {
    const all = [...this.diagnostics].flatMap(([path, list]) => list.map((one) => ({ ...one, path })));
    const grave = all.filter(({ severity }) => severity <= 2);
    return grave.map(({ code, path, range }) => `${code.slice(4)} ${path}:${range.start.line + 1}`).toSorted();
  }

  /** Waits until `assertion` passes, and fails with its error if that never happens. */
  until(assertion) {
    return new Promise((resolve, reject) => {
      let failure;
      const end = (settle, value) => (clearTimeout(timer), this.#waiting.delete(test), settle(value));
      const timer = setTimeout(() => end(reject, failure), HUNG_MS);
      const test = () => {
        try {
          end(resolve, assertion());
        } catch (error) {
          failure = error;
        }
      };
      this.#waiting.add(test);
      test();
    });
  }

  async quit() {
    await this.request("shutdown");
    this.notify("exit");
    return (await once(this.child, "exit"))[0];
  }
}
