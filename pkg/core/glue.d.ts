/**
 * wasm-bindgen's output, wrapped by the build so that each instance gets its own state. See src/wasm/.
 * Each function throws a TypeError for a wrong argument. Anything else that it throws is a trap.
 */
declare module "#glue" {
  /** The text of a T. */
  type Json<_T> = string;
  type Cursor = import("./types.ts").Cursor;
  type OverviewFormat = import("./types.ts").OverviewFormat;
  type HouseRules = Json<import("./types.ts").HouseRule[]>;
  type FileArguments = [path: string, content: Uint8Array, isText: boolean];

  export interface CoreWorkspace {
    reserve(bytes: number): void;
    add(...file: [...FileArguments, role: string | undefined]): void;
    remove(paths: Json<string[]>): void;
    configure(options: Json<import("./types.ts").Options>): void;
    check(): Json<import("./types.ts").Report>;
    inspect(): Json<import("./types.ts").Inspection>;
    format(report: string, options: string): string;
    /** Each changed file's index and bytes. */
    fix(report: string, options: string): [number, Uint8Array][];
    free(): void;

    // The slim build lacks the rest.
    start(task: Json<import("./types.ts").Task>): void;
    step(): Json<import("./types.ts").Progress> | undefined;
    provide(id: number, piece: Uint8Array | undefined): boolean;
    finish(id: number, failure: import("./types.ts").GitFailure | undefined): void;
    noteEdit(path: string, before: Uint8Array | undefined, now: Uint8Array): boolean;
    forgetHistory(): void;
    compareTools(until: string | undefined): string;
    startUp(window: number | undefined): import("./types.ts").StartUp;
    mergeConfigs(): Json<import("./types.ts").MergedConfig>;
    markedLines(report: string, options: string): Json<import("./types.ts").MarkedLine[]>;
    snapshot(server: string): string;
    nameAt(cursor: Cursor): import("./types.ts").NameAt | undefined;
    references(cursor: Cursor): import("./types.ts").Location[];
    completions(cursor: Cursor): import("./types.ts").Completion[];
    rename(cursor: Cursor, name: string): import("./types.ts").Edit[];
    silencers(cursor: Cursor, rule: string): import("./types.ts").Silencers | undefined;
  }

  export interface Glue {
    initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
    Workspace: new (isLasting: boolean) => CoreWorkspace;
    about(): Json<import("./types.ts").About>;
    rules(house: HouseRules): string;
    baseline(report: string): string;

    // The slim build lacks the rest.
    select(paths: Json<string[]>, scope: string): string;
    isSource(path: string): boolean;
    codeAmong(paths: Json<string[]>): Json<string[]>;
    ignored(gitignores: Json<[string, string][]>, folders: Json<string[][]>): Uint8Array;
    misspelling(word: string, candidates: readonly string[]): string | undefined;
    resolve(selectors: readonly string[], house: HouseRules): string[];
    explain(rule: string, house: HouseRules, isMarkdown: boolean): string;
    parseConfig(...file: FileArguments): Json<import("./types.ts").Config>;
    parseJson(...file: FileArguments): string;
    decode(...file: FileArguments): string;
    encoding(bytes: Uint8Array): string | undefined;
    encode(text: string, encoding: string): Uint8Array<ArrayBuffer> | undefined;
    sanitize(text: string): string;
    formatToolChanges(changes: string, isMarkdown: boolean): string;
    overviewPart(repository: string, index: number, format: OverviewFormat): Json<import("./types.ts").OverviewPart>;
    overviewFrame(rows: string, format: OverviewFormat): Json<import("./types.ts").OverviewFrame>;
    toolTable(tools: string, isComplete: boolean): string;
  }
  export default function createGlue(): Glue;
}
