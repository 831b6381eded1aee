import { assertFiles, objectJson, optionsJson, serverJson, toJson } from "./arguments.ts";
import { argumentsOf, type Engine, type SurfaceFile } from "./engine.ts";
import { examine } from "./examine.ts";
import { isolatingTraps } from "./isolate.ts";
import type {
  About,
  Baseline,
  Config,
  FixOptions,
  FormatOptions,
  HouseRule,
  InspectedTool,
  Inspection,
  MergedConfig,
  Options,
  Report,
  RuleInfo,
  ScanPurpose,
  WantedFiles,
  Server,
} from "./types.ts";
import { CallersWorkspace, type Workspace } from "./workspace.ts";

/** What every entry point of the package exports. */
export interface Library {
  /** Checks files. A broken file is a finding; a wrong argument throws a TypeError. */
  lintSurface(files: readonly SurfaceFile[], options?: Options): Report;
  /** The tools with their token costs, the claims, the references and the packages to look up. */
  inspectSurface(files: readonly SurfaceFile[], options?: Options): Inspection;
  /** For checking the same files again and again as they change. */
  createWorkspace(files?: readonly SurfaceFile[]): Workspace;
  /** The rule reference, with any house rules first. */
  rules(options?: Pick<Options, "houseRules">): RuleInfo[];
  /** The files that the report's fixes change: text as text, bytes in their own encoding. */
  applyFixes(files: readonly SurfaceFile[], report: Report, options?: FixOptions): SurfaceFile[];
  /** A report as text, or in a format for CI. */
  formatReport(report: Report, files: readonly SurfaceFile[], options?: FormatOptions): string;
  /** A baseline that accepts the report's findings. */
  createBaseline(report: Report): Baseline;
}

/**
 * What only this package's own hosts use. Each throws a TypeError whose message is fit to show.
 * @internal
 */
export interface HostSupport {
  about(): About;
  /** Which of a project's paths a folder scan should read. */
  selectFiles(paths: readonly string[], scope: ScanPurpose): WantedFiles[];
  /**
   * 1 for each child that git ignores, in order. `gitignores` are folders with their patterns, and each of `folders` is
   * a folder and then its children, with a closing slash for those that are folders.
   */
  areIgnored(gitignores: readonly [string, string][], folders: readonly (readonly string[])[]): Uint8Array;
  /** The candidate of which the word is a misspelling. */
  misspellingOf(word: string, candidates: readonly string[]): string | undefined;
  /** Whether it is in a language whose tools are read. */
  isSource(path: string): boolean;
  /** Those of the paths that are searched for names. */
  codeAmong(paths: readonly string[]): string[];
  /** The ids of the rules that ids, names and families stand for. */
  resolveRules(selectors: readonly string[], house?: readonly HouseRule[]): string[];
  /** A rule's reference page. */
  explainRule(rule: string, style: "text" | "markdown", house?: readonly HouseRule[]): string;
  /** One file, whose names of rules are not checked yet. */
  parseConfig(file: SurfaceFile): Config;
  /** Each file wins over those before it. */
  mergeConfigs(files: readonly SurfaceFile[]): MergedConfig;
  /** JSON as people keep it: any encoding, comments, trailing commas. */
  parseJson(file: SurfaceFile): unknown;
  decodeText(file: SurfaceFile): string;
  /** Such as "utf-8-bom". Nothing for bytes that could not be written back as they are. */
  encodingOf(content: Uint8Array): string | undefined;
  /** Nothing if the encoding cannot hold the text. */
  encodeText(text: string, encoding: string): Uint8Array<ArrayBuffer> | undefined;
  /** The text of a snapshot file. For a server with a `path`, pass the files that it points to. */
  createSnapshot(server: Server, files?: readonly SurfaceFile[]): string;
  /** As Markdown. */
  toolTable(tools: readonly InspectedTool[], isComplete: boolean): string;
  /** Text fit for a terminal: secrets masked, control characters but line feeds and tabs escaped. */
  sanitize(text: string): string;
}

function reportJson(report: Report): string {
  const json = objectJson(report, "report");
  if (!Array.isArray(report.findings)) throw new TypeError("report.findings must be an array");
  return json;
}

/** The files that a report's paths stand for. Most files have no finding, and need not cross the boundary again. */
function filesAt(paths: readonly (string | undefined)[], files: readonly SurfaceFile[]): readonly SurfaceFile[] {
  const wanted = new Set(paths);
  // The core respells a path that has a backslash or a leading "./", so those are always passed.
  return files.filter(({ path }) => wanted.has(path) || path.includes("\\") || path.startsWith("./"));
}

/**
 * The files that a format reads. Those for CI look through all files for one that names a server.
 * @internal
 */
export function filesShown(report: Report, files: readonly SurfaceFile[], format?: string): readonly SurfaceFile[] {
  if (format === "sarif" || format === "github" || format === "gitlab") return files;
  const places = report.findings.flatMap((finding) => [finding, finding?.related].flat());
  return filesAt(
    places.map((place) => place?.path),
    files,
  );
}

/** @internal */
export function createLibrary(engine: Engine): Library {
  return {
    lintSurface: (files, options = {}) => examine(engine, "check", files, options),
    inspectSurface: (files, options = {}) => examine(engine, "inspect", files, options),
    rules: ({ houseRules = [] } = {}) => JSON.parse(engine.call((glue) => glue.rules(toJson(houseRules)))),

    createBaseline(report) {
      const json = reportJson(report);
      return JSON.parse(engine.call((glue) => glue.baseline(json)));
    },

    createWorkspace(files = []) {
      const workspace = new CallersWorkspace(engine);
      workspace.setFiles(files);
      return workspace;
    },

    applyFixes(files, report, options = {}) {
      assertFiles(files);
      const given = [reportJson(report), objectJson(options, "options")] as const;
      // A report that is not well formed is the core's to refuse, so nothing here may trip on it.
      const edits = report.findings.flatMap((finding) => finding?.fix?.edits);
      const edited = filesAt(
        edits.map((edit) => edit?.path),
        files,
      );
      return engine
        .withFiles(edited, undefined, (core) => core.fix(...given))
        .map(([index, bytes]) => {
          const file = edited[index] as SurfaceFile;
          const isText = typeof file.content === "string";
          return { ...file, content: isText ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) : bytes };
        });
    },

    formatReport(report, files, options = {}) {
      assertFiles(files);
      const given = [reportJson(report), optionsJson(options)] as const;
      const shown = filesShown(report, files, options.format);
      // A file that trapped in the check has a finding, and may trap again here. It is shown without its line.
      return isolatingTraps(shown, (readable) =>
        engine.withFiles(readable, undefined, (core) => core.format(...given)),
      );
    },
  };
}

/** @internal */
export function createHostSupport(engine: Engine): HostSupport {
  return {
    about: () => JSON.parse(engine.call((glue) => glue.about())),
    selectFiles: (paths, scope) => JSON.parse(engine.call((glue) => glue.select(toJson(paths), toJson(scope)))),
    areIgnored: (gitignores, folders) => engine.call((glue) => glue.ignored(toJson(gitignores), toJson(folders))),
    misspellingOf: (word, candidates) => engine.call((glue) => glue.misspelling(word, candidates)),
    isSource: (path) => engine.call((glue) => glue.isSource(path)),
    codeAmong: (paths) => JSON.parse(engine.call((glue) => glue.codeAmong(toJson(paths)))),
    resolveRules: (selectors, house = []) => engine.call((glue) => glue.resolve(selectors, toJson(house))),
    explainRule: (rule, style, house = []) =>
      engine.call((glue) => glue.explain(rule, toJson(house), style === "markdown")),
    parseConfig: (file) => JSON.parse(engine.call((glue) => glue.parseConfig(...argumentsOf(file)))),
    mergeConfigs: (files) => JSON.parse(engine.withFiles(files, undefined, (core) => core.mergeConfigs())),
    parseJson: (file) => JSON.parse(engine.call((glue) => glue.parseJson(...argumentsOf(file)))),
    decodeText: (file) => engine.call((glue) => glue.decode(...argumentsOf(file))),
    encodingOf: (content) => engine.call((glue) => glue.encoding(content)),
    encodeText: (content, encoding) => engine.call((glue) => glue.encode(content, encoding)),
    toolTable: (tools, isComplete) => engine.call((glue) => glue.toolTable(toJson(tools), isComplete)),
    sanitize: (text) => engine.call((glue) => glue.sanitize(text)),

    createSnapshot(server, files = []) {
      const json = serverJson(server, "server");
      return engine.withFiles(files, undefined, (core) => core.snapshot(json));
    },
  };
}
