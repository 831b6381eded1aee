import type { CoreWorkspace } from "#glue";
import { assertFile, assertFiles, optionsJson } from "./arguments.ts";
import {
  addFiles,
  type Engine,
  failureOf,
  hasSameContent,
  reserve,
  sizeOf,
  type SurfaceFile,
  TrapError,
} from "./engine.ts";
import { isolatingTraps } from "./isolate.ts";
import { reportedPath } from "./reported-path.ts";
import type { Inspection, Options, Report, Unreadable } from "./types.ts";

/** Files that last from one check to the next, so that only those that changed are parsed again. */
export interface Workspace {
  /** Adds a file, or replaces the one at its path. */
  setFile(file: SurfaceFile): void;
  /** Makes these the only files. Those that are as they were keep their parse. */
  setFiles(files: readonly SurfaceFile[]): void;
  /** False if there was no such file. */
  removeFile(path: string): boolean;
  /** What `lintSurface` gives for the files as they are now. */
  check(options?: Options): Report;
  /** What `inspectSurface` gives for them. */
  inspect(options?: Options): Inspection;
}

/**
 * It has an instance to itself, so no other call's trap costs it its parses, and the garbage collector frees it whole.
 * The files are also kept here, to fill a new instance after a trap of its own.
 * @internal
 */
export class EngineWorkspace implements Workspace {
  readonly #engine: Engine;
  readonly #files = new Map<string, SurfaceFile>();
  /** The files that trap, with the reason. They stay out of the core until they change. */
  readonly #lost = new Map<string, string>();
  /** The paths whose file the core has yet to be given, and whether it holds an earlier one. */
  readonly #unsent = new Map<string, boolean>();
  #core: CoreWorkspace | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  setFile(file: SurfaceFile): void {
    assertFile(file, "file");
    const path = reportedPath(file.path);
    const known = this.#files.get(path);
    if (known && known.role === file.role && hasSameContent(known, file)) return;
    this.#touch(path);
    // The caller may go on to reuse its bytes.
    const content = typeof file.content === "string" ? file.content : new Uint8Array(file.content);
    this.#files.set(path, { path, content, role: file.role });
  }

  setFiles(files: readonly SurfaceFile[]): void {
    assertFiles(files);
    const kept = new Set(files.map(({ path }) => reportedPath(path)));
    for (const path of this.#files.keys()) if (!kept.has(path)) this.removeFile(path);
    for (const file of files) this.setFile(file);
  }

  removeFile(path: string): boolean {
    if (typeof path !== "string") throw new TypeError("path must be a string");
    if (this.#files.has(reportedPath(path))) this.#touch(reportedPath(path));
    return this.#files.delete(reportedPath(path));
  }

  check(options: Options = {}): Report {
    return this.query("lint", options);
  }

  inspect(options: Options = {}): Inspection {
    return this.query("inspect", options);
  }

  /** For an operation that takes the options alone, and gives JSON text. */
  query<T>(operation: string, options: Options): T {
    return JSON.parse(this.run(operation, options, (json) => json)) as T;
  }

  /** `argumentWith` makes the operation's argument from the options' JSON. */
  run<T>(operation: string, options: Options, argumentWith: (options: string) => unknown): T {
    const json = optionsJson(options);
    const argument = (more: readonly Unreadable[] = []) => {
      const lost = [...[...this.#lost].map(([path, reason]) => ({ path, reason })), ...more];
      if (lost.length === 0) return argumentWith(json);
      return argumentWith(optionsJson({ ...options, unreadable: [...(options.unreadable ?? []), ...lost] } as Options));
    };
    const first = argument();
    // Outside the `try`: a build that cannot be loaded is no trap.
    const core = this.#core ?? this.#start();
    try {
      this.#send(core);
      return core.run(operation, first) as T;
    } catch (error) {
      const failure = failureOf(error);
      if (!(failure instanceof TrapError)) throw failure;
    }
    this.#core = undefined;
    const [result, lost] = isolatingTraps(
      this.#readable(this.#files.keys()),
      (files, unreadable) => [this.#engine.run<T>(operation, argument(unreadable), files), unreadable] as const,
    );
    for (const { path, reason } of lost) this.#lost.set(path, reason);
    return result;
  }

  #touch(path: string): void {
    this.#lost.delete(path);
    if (!this.#unsent.has(path)) this.#unsent.set(path, this.#files.has(path));
  }

  #readable(paths: Iterable<string>): SurfaceFile[] {
    return [...paths].flatMap((path) => (this.#lost.has(path) ? [] : (this.#files.get(path) ?? [])));
  }

  #start(): CoreWorkspace {
    const core = new (this.#engine.instantiate().glue.Workspace)();
    reserve(core, sizeOf([...this.#files.values()]));
    this.#unsent.clear();
    for (const path of this.#files.keys()) this.#unsent.set(path, false);
    return (this.#core = core);
  }

  #send(core: CoreWorkspace): void {
    for (const [path, isHeld] of this.#unsent) if (isHeld) core.remove(path);
    addFiles(core, this.#readable(this.#unsent.keys()));
    this.#unsent.clear();
  }
}
