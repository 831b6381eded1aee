// Generated from src/api by `npm run generate`.

type Settings<T> = { [Key in keyof T]?: T[Key] | undefined };

export type Options = Settings<{
/**
 * What is really served. The tools in the source count too, unless one of these is their server.
 */
servers: Array<Server>,
/**
 * What was served. A snapshot stands in for an absent server of its name and never adds to a present one.
 */
snapshots: Array<Server>,
/**
 * By a server's name: what it is to the project, in place of what would be worked out.
 */
serverScopes: { [key in string]: ServerScope },
/**
 * Every path of the project. Without it, path drift is skipped.
 */
tree?: Tree,
/**
 * Whether a package is published, by keys such as "npm:left-pad" and "pypi:requests".
 */
packages?: { [key in string]: boolean },
/**
 * What the code holds, in answer to `Inspection.questions`.
 */
code?: Code,
/**
 * What the project once had, in answer to `Inspection.questions`. With it, manuals are checked too.
 */
history?: History,
/**
 * Report only what this change broke. In `history`, what has no commit is then its work.
 */
change?: Change,
/**
 * Rule ids, rule names, or families such as "AXC-F". Default: all but AXC-V.
 */
only: Array<string>, disable: Array<string>, severity: { [key in string]: Severity },
/**
 * Default "high".
 */
minConfidence?: Confidence,
/**
 * The similarity from which AXC-D013 reports, above 0 and at most 1. Default 0.8.
 */
duplicateThreshold?: number,
/**
 * Names or globs of tools that exist though they are not served (behind a flag or a sign-in).
 */
knownTools: Array<string>,
/**
 * Whose limits count. Default: the mainstream clients, without strict modes. "+name" adds to the default.
 */
clients: Array<string>,
/**
 * Globs of paths that get no findings.
 */
ignore: Array<string>,
/**
 * Settings for some paths; later ones win.
 */
overrides: Array<Override>,
/**
 * Rules of the project's own. Their family is "AXC-H".
 */
houseRules: Array<HouseRule>,
/**
 * Under these folders, house rules also check the files whose role is "context". Each ends in a slash; the root is "".
 */
houseFolders: Array<string>,
/**
 * Findings to leave out, from `createBaseline`.
 */
baseline?: Baseline,
/**
 * Files that the host could not read. Each becomes an AXC-S001 finding.
 */
unreadable: Array<Unreadable>,
/**
 * Give each finding about a tool its `context`.
 */
impact: boolean,
/**
 * Have `inspectSurface` list the `candidates`.
 */
candidates: boolean, }>;

/**
 * What a folder scan is for.
 */
export type ScanPurpose = Settings<{
/**
 * There is a catalogue or a history, so README files and the other manuals are read.
 */
docs: boolean,
/**
 * Source that mentions a tool API is read.
 */
source: boolean,
/**
 * Source that was read already. The constants beside it are read too, and the prompts of its server.
 */
beside: Array<string>,
/**
 * Tests, fixtures and all other source are read as context, for the places that name a tool.
 */
references: boolean,
/**
 * Globs of paths to leave out.
 */
ignore: Array<string>, }>;

/**
 * What the project's code and configuration hold now.
 */
export type Code = Settings<{
/**
 * Those of `Questions.names` and `Questions.tools` that occur nowhere in it.
 */
absent: Array<string>,
/**
 * Those of `absent` that occur in another case or with other separators.
 */
respelt: Array<string>,
/**
 * The environment variables that it reads. One that ends in `_` is a prefix, from which it makes their names.
 */
variables: Array<string>,
/**
 * Those of `Questions.tools` that it seems to define as tools, or keeps in constants, outside tests.
 */
tools: Array<string>,
/**
 * Those of `Questions.tools` that are a whole string in a file that speaks of tools, outside tests.
 */
quoted: Array<string>,
/**
 * Those of `Questions.tools` that a file of data has, outside tests. A server may make its tools from it.
 */
tabled: Array<string>,
/**
 * Those of `Questions.types` whose files are all among the files that are passed.
 */
types: Array<string>,
/**
 * The same for `Questions.parsers`.
 */
parsers: Array<string>,
/**
 * For `Questions.settings`. Pass these files with the role "context".
 */
settings: Array<SettingHolder>, }>;

/**
 * What the project once had.
 */
export type History = Settings<{
/**
 * The latest change first.
 */
paths: Array<FormerPath>,
/**
 * The latest change first.
 */
names: Array<FormerName>,
/**
 * The names that were tools, and that the code still has as something else.
 */
tools: Array<FormerName>,
/**
 * The packages that no manifest has and no code uses any longer, each under the name that was asked about.
 */
dependencies: Array<FormerName>,
/**
 * Files as they were when a line of `lines` was written.
 */
earlier: Array<EarlierText>,
/**
 * For `Questions.copies`.
 */
copies: Array<FormerCopy>,
/**
 * When the lines that mention those were written. Any other line counts as older than every change.
 */
lines: Array<WrittenLine>,
/**
 * Why the past is known in part, or not at all. The report repeats it.
 */
gap?: string, }>;

/**
 * What a host knows of a run, beside its options.
 */
export type Plan = Settings<{
/**
 * The folders that the user named, each with its closing slash. The root is empty.
 */
folders: Array<string>,
/**
 * Second names of files, through a symlinked folder.
 */
aliases: Array<string>,
/**
 * The caller named a catalogue.
 */
hasServers: boolean,
/**
 * The manuals are read, even with nothing to check them against.
 */
wantsManuals: boolean,
/**
 * Tests and other source are read too, and any rule may run later.
 */
references: boolean,
/**
 * No rule will run.
 */
toolsOnly: boolean, git: GitUse,
/**
 * `Options.code` speaks for all of the code.
 */
isCodeGiven: boolean,
/**
 * Some of the code cannot be read, so no name is known to be absent.
 */
hidesCode: boolean,
/**
 * What code that can no longer be read once said.
 */
notes?: CodeNotes,
/**
 * What is learnt will be such notes, for names that no file has yet.
 */
takesNotes: boolean, unseen?: Unseen,
/**
 * Why git did not list the files that it tracks.
 */
unlisted?: string, change?: Alterations, }>;

/**
 * Why the host passed a file. The strongest reason comes first.
 */
export type Role = "named" | "found" | "context";

export type Server = { name: string,
/**
 * Raw, as served, malformed ones too.
 */
tools?: undefined | unknown[],
/**
 * In place of `tools`: which of `files` holds the catalogue, or a source file or a folder of them.
 */
path?: undefined | string, prompts?: undefined | unknown[], instructions?: undefined | string,
/**
 * When the catalogue was seen, in ISO 8601.
 */
observedAt?: undefined | string,
/**
 * False if the list may lack tools. No claim of absence is then of high confidence.
 */
complete?: undefined | boolean,
/**
 * The file, the command, or the URL less its user and query.
 */
origin?: undefined | string, };

export type Tree = {
/**
 * Files, relative to the project's root.
 */
paths: Array<string>,
/**
 * Each link's target, as written.
 */
symlinks?: undefined | { [key in string]: string }, submodules?: undefined | Array<string>, };

export type Unreadable = { path: string, reason: string, };

/**
 * Files that a folder scan should pass in.
 */
export type WantedFiles = { paths: Array<string>,
/**
 * Pass a file only if it holds one of these; empty means always.
 */
ifContains: Array<string>,
/**
 * The files say something about the others, so they are wanted even when the user named other paths.
 */
context: boolean,
/**
 * The files are wanted only for the places that name a tool: pass them with the role "context".
 */
referencesOnly: boolean,
/**
 * The files are source.
 */
source: boolean, };

export type Format = "text" | "sarif" | "github" | "compact" | "markdown" | "gitlab" | "junit" | "html";

export type FormatOptions = {
/**
 * Default "text".
 */
format?: undefined | Format,
/**
 * Use ANSI colours.
 */
color?: undefined | boolean,
/**
 * Show every info finding, and the signals that decided a finding.
 */
verbose?: undefined | boolean,
/**
 * The servers that were linted, so that findings on `mcp:NAME` show their line.
 */
servers?: undefined | Array<Server>,
/**
 * The house rules that ran, so that SARIF describes them.
 */
houseRules?: undefined | Array<HouseRule>, };

export type FixOptions = {
/**
 * Also apply the fixes that may change what a file means.
 */
unsafe?: undefined | boolean, };

export type Report = { version: 1,
/**
 * By path, position and rule.
 */
findings: Array<Finding>,
/**
 * Rules that lacked an input, and files that were not read. Skipped is not passed.
 */
skipped: Array<Skipped>,
/**
 * Why the run could not do its job, whatever its findings: a catalogue that cannot be read, or nothing to audit.
 */
failures?: undefined | Array<Failure>,
/**
 * What else limited the run, such as a history that could not be read.
 */
notes?: undefined | Array<string>,
/**
 * Set when only family G was asked for.
 */
verdict?: undefined | Verdict, observations: Array<Observation>, summary: Summary,
/**
 * What was compared with what.
 */
checked?: undefined | Checked,
/**
 * Set when the findings are only those of a change.
 */
change?: undefined | Compared,
/**
 * At most two commands that would check more.
 */
nextSteps?: undefined | Array<Step>, };

export type Finding = {
/**
 * Such as "AXC-F006", or the id of a house rule.
 */
rule: string,
/**
 * Such as "claimed-tool-not-served".
 */
name: string, severity: Severity, confidence: Confidence,
/**
 * What is wrong.
 */
message: string,
/**
 * What to do.
 */
help: string, path: string, range: Range,
/**
 * The bare name that it is about: a tool, parameter, path or script.
 */
subject?: undefined | string, suggestions?: undefined | Array<string>, related?: undefined | Array<Related>,
/**
 * The likeliest fix, and the only one that `applyFixes` applies.
 */
fix?: undefined | Fix,
/**
 * What a person may choose in place of `fix`, or where no fix is likely enough. None of them is safe.
 */
otherFixes?: undefined | Array<Fix>,
/**
 * In a report on a change.
 */
cause?: undefined | Cause, similarity?: undefined | number, tier?: undefined | Tier,
/**
 * The signals that decided it, each with its weight.
 */
evidence?: undefined | Array<string>,
/**
 * The same for as long as the fault is, wherever its line moves.
 */
fingerprint: string, context?: undefined | Impact, };

export type Severity = "info" | "warning" | "error";

export type Confidence = "low" | "high";

export type Tier = "release-blocker" | "fix-this-sprint" | "backlog";

export type Verdict = "READY" | "READY WITH FOLLOW-UP" | "NOT READY" | "INCOMPLETE";

/**
 * Lines and columns start at 1, offsets at 0; columns and offsets count UTF-16 units.
 */
export type Position = { line: number, column: number, offset: number, };

export type Range = { start: Position, end: Position, };

export type Related = { path: string, range: Range, message: string, };

export type Fix = {
/**
 * A safe fix cannot change what the file means.
 */
safe: boolean, edits: Array<Edit>, };

export type Edit = { path: string, range: Range, text: string, };

export type Skipped = {
/**
 * A rule's id, or "*" for a file that no rule read.
 */
rule: string, reason: string, path?: undefined | string, };

export type Failure = { reason: string, path?: undefined | string, range?: undefined | Range, };

export type Observation = { server: string, origin?: undefined | string, observedAt?: undefined | string, tools: number,
/**
 * False if the list may lack tools.
 */
complete?: undefined | boolean, };

export type Summary = { files: number, errors: number, warnings: number, infos: number,
/**
 * Silenced by a comment or the baseline.
 */
suppressed: number,
/**
 * Findings of low confidence, shown or not.
 */
lowConfidence: number,
/**
 * The baseline's entries that accept a finding which is no longer there. Left out if there is none.
 */
staleBaseline?: undefined | number, };

/**
 * Who else names the tool that a finding is about.
 */
export type Impact = { affected_modules: Array<string>, symbols_analyzed: number, impact_score: ImpactScore, callers: Array<Caller>, test_files: Array<string>, };

export type ImpactScore = "LOW" | "MEDIUM" | "HIGH";

export type Caller = { path: string, line: number, kind: string, } | { note: string, };

/**
 * The content of ax-check.config.json. Paths and globs are relative to the project's root.
 */
export type Config = { $schema?: undefined | string,
/**
 * The format's version. Default 1.
 */
version?: undefined | number,
/**
 * Other config files, by their path from this one or in an installed npm package. Later ones win, and this one last.
 */
extends?: undefined | string | string[],
/**
 * Rule ids, rule names, or families such as "AXC-F", to run alone.
 */
only?: undefined | Array<string>,
/**
 * Rule ids, rule names or families to switch off.
 */
disable?: undefined | Array<string>,
/**
 * Another level for a rule or family.
 */
severity?: undefined | { [key in string]: Severity },
/**
 * "low" also shows the findings that rest on a guess.
 */
minConfidence?: undefined | Confidence,
/**
 * The similarity from which AXC-D013 reports. Default 0.8.
 */
duplicateThreshold?: undefined | number,
/**
 * Names or globs of tools that exist though they are not served.
 */
knownTools?: undefined | Array<string>,
/**
 * By a server's name: whether the project publishes or only uses it, and which files speak of it.
 */
servers?: undefined | { [key in string]: ServerScope },
/**
 * Whose limits count; "+name" adds to the default.
 */
clients?: undefined | Array<string>,
/**
 * Globs of paths that get no findings.
 */
ignore?: undefined | Array<string>,
/**
 * Settings for some paths; later ones win.
 */
overrides?: undefined | Array<Override>,
/**
 * Rules of the project's own.
 */
houseRules?: undefined | Array<HouseRule>,
/**
 * The lowest level that fails a run. Default "error".
 */
failOn?: undefined | FailOn,
/**
 * The path of a baseline file.
 */
baseline?: undefined | string, };

export type FailOn = "error" | "warning" | "info" | "never";

export type Override = {
/**
 * Globs of the paths that this applies to.
 */
files: Array<string>, disable?: undefined | Array<string>, severity?: undefined | { [key in string]: Severity }, };

export type ServerScope = { role?: undefined | ServerRole,
/**
 * Globs of the files that are checked against it.
 */
paths?: undefined | Array<string>, };

export type ServerRole = "published" | "used";

export type Checked = {
/**
 * One that is in the source and also served or saved counts once.
 */
tools: number,
/**
 * The Markdown files that were compared with those tools.
 */
pages: number,
/**
 * The paths, links, scripts and names that were looked up in the project.
 */
references: number,
/**
 * The project is a server, and none of its tools could be read.
 */
hasUnreadServer?: undefined | boolean, };

export type Step = { command: string,
/**
 * What it would do, to follow the word "to".
 */
gain: string, };

/**
 * Findings that a project has accepted for now.
 */
export type Baseline = { version: 1, findings: Array<BaselineEntry>, };

export type BaselineEntry = { rule: string, path: string, subject?: undefined | string, fingerprint: string,
/**
 * How many findings with this fingerprint are accepted.
 */
count: number, };

/**
 * A rule of the project's own. It has `files` or `tools`, and `require` or `forbid`.
 */
export type HouseRule = {
/**
 * What findings, settings and comments call it.
 */
id: string,
/**
 * Globs of the files to check. Beside `tools`, of the files whose tools are checked.
 */
files?: undefined | string | string[],
/**
 * Check this part of each tool.
 */
tools?: undefined | ToolPart,
/**
 * What must be there. A string is a text.
 */
require?: undefined | string | Wording,
/**
 * What must not be there. A string is a text.
 */
forbid?: undefined | string | Wording,
/**
 * What to do instead, or why.
 */
message: string,
/**
 * Default "warning".
 */
level?: undefined | Severity, };

export type ToolPart = "name" | "description";

/**
 * Exactly one of these.
 */
export type Wording = {
/**
 * Whole words in this case, wherever the lines are wrapped.
 */
text?: undefined | string,
/**
 * A regular expression without look-around or back references.
 */
pattern?: undefined | string,
/**
 * The words of a Markdown heading of any level, in any case.
 */
heading?: undefined | string, };

/**
 * A config file over those that it extends.
 */
export type MergedConfig = { config: Config,
/**
 * All that is in force, by key.
 */
settings: Array<Setting>, };

/**
 * A key's value, or one entry of a key that adds up.
 */
export type Setting = { key: string,
/**
 * The rule of a `severity`, the name of a server, or the id of a house rule.
 */
name?: undefined | string, value: unknown,
/**
 * The file that sets it. Nothing for a default.
 */
from?: undefined | string, };

/**
 * All that an overview has of one repository. It has a report or an error.
 */
export type RepositoryReport = { name: string,
/**
 * Why it could not be checked.
 */
error?: undefined | string,
/**
 * From its config file.
 */
failOn?: undefined | FailOn,
/**
 * Of the client that loads the most.
 */
startUp?: undefined | StartUpCost, report?: undefined | Report,
/**
 * The lines that its findings point to.
 */
lines: Array<MarkedLine>, };

export type StartUpCost = { client: string, tokens: number, };

/**
 * Cut if it is long, and with secrets masked.
 */
export type MarkedLine = { path: string,
/**
 * The offsets of the range that is marked.
 */
offsets: [number, number], before: string, marked: string, after: string, };

/**
 * The little that is kept of each repository until all are done.
 */
export type OverviewRow = {
/**
 * Its place among those asked for, which names its part of the page.
 */
index: number, name: string, error?: undefined | string, summary: Summary, startUp?: undefined | StartUpCost, rules: Array<RuleCount>, };

export type RuleCount = { rule: string, name: string, findings: number, repositories: number, };

export type OverviewFormat = "text" | "json" | "html";

export type OverviewPart = { row: OverviewRow, text: string, };

/**
 * An overview is `head`, the parts in `order` with `separator` between them, and `tail`.
 */
export type OverviewFrame = { head: string, order: Array<number>, separator: string, tail: string, };

/**
 * What ax-check understood of the files, before any rule.
 */
export type Inspection = {
/**
 * The files that were read, each with its kind.
 */
files: Array<InspectedFile>, catalogues: Array<InspectedCatalogue>, tools: Array<InspectedTool>,
/**
 * False if a catalogue may lack tools.
 */
complete: boolean,
/**
 * The names that the files present as tools.
 */
claims: Array<Claim>,
/**
 * Every place that names a known tool.
 */
references: Array<Reference>,
/**
 * The keys that `Options.packages` should answer.
 */
packages: Array<string>,
/**
 * What `Options.code` and `Options.history` should answer.
 */
questions: Questions,
/**
 * With `Options.candidates`: every mention that does not resolve, the dismissed ones too.
 */
candidates?: undefined | Array<Candidate>,
/**
 * Each tool's closest earlier match, from half their words shared; closest first.
 */
similar: Array<SimilarPair>,
/**
 * The pairs of tools that AXC-D013 reports, with the confidence that it gives them.
 */
duplicates: Array<SimilarPair>, };

export type InspectedFile = { path: string, kind: string, };

export type InspectedCatalogue = { name: string, path: string,
/**
 * Claims are compared with it.
 */
served: boolean, complete: boolean,
/**
 * Why it may lack tools.
 */
gaps?: undefined | Array<string>, tools: number, tokens: number, };

export type InspectedTool = { name: string, description?: undefined | string, catalogue: string, served: boolean, path: string, range: Range, parameters: Array<string>,
/**
 * False if it may have parameters that were not read.
 */
hasAllParameters: boolean,
/**
 * An estimate of what its definition costs in a model's context.
 */
tokens: number,
/**
 * A Markdown file or a manifest names it.
 */
documented: boolean, };

export type Claim = { name: string, path: string, range: Range, served: boolean, confidence: Confidence, suggestion?: undefined | string, evidence?: undefined | Array<string>, };

export type Reference = { name: string, path: string, range: Range,
/**
 * "doc", "skill", "allow-list", "manifest", "description", "source" or "test".
 */
kind: string, };

export type SimilarPair = {
/**
 * An index into `tools`.
 */
first: number,
/**
 * An index into `tools`.
 */
second: number, similarity: number,
/**
 * "low" when the two are alike only through sentences that many tools repeat, or one names the other.
 */
confidence: Confidence, shared: Array<string>, onlyFirst: Array<string>, onlySecond: Array<string>, };

export type ToolChanges = {
/**
 * Of this format.
 */
version: number,
/**
 * What the tools were compared with, such as "v1.2.0".
 */
since: string,
/**
 * The part of a semantic version that should rise.
 */
bump: Bump,
/**
 * Only those that changed, in the order of their names.
 */
tools: Array<ChangedTool>,
/**
 * How many tools there are.
 */
count: BeforeAndAfter,
/**
 * Estimates, for all tools.
 */
tokens: BeforeAndAfter,
/**
 * Why either side may lack tools. Empty if both were read whole.
 */
gaps: Array<string>, };

export type Bump = "none" | "patch" | "minor" | "major";

export type BeforeAndAfter = { before: number, after: number, };

export type ChangedTool = { name: string, server: string, status: ToolStatus,
/**
 * Its former name, if it was renamed.
 */
from?: undefined | string, description?: undefined | string,
/**
 * A call that worked may now fail.
 */
breaking: boolean, tokens: BeforeAndAfter, changes: Array<ToolChange>, };

export type ToolStatus = "added" | "removed" | "renamed" | "changed" | "unread";

export type ToolChange = { kind: ToolChangeKind,
/**
 * With dots, if it is nested. None if the change is to the tool itself.
 */
parameter?: undefined | string, breaking: boolean, message: string, };

export type ToolChangeKind = "added" | "removed" | "renamed" | "type" | "required" | "values" | "bound" | "default" | "description" | "annotations";

export type SettingHolder = { name: string, path: string, };

export type EarlierText = { path: string,
/**
 * The id of the commit.
 */
commit: string, text: string, };

/**
 * A file that is still what another once was.
 */
export type FormerCopy = { path: string, of: string, };

export type PluginLoad = { name: string,
/**
 * Its folder.
 */
path: string, load: ClientLoad, };

/**
 * How the files differ from an earlier state of the project, its base.
 */
export type Change = {
/**
 * What the base is called, such as "origin/main".
 */
since: string,
/**
 * Any other file is as it was.
 */
files: Array<ChangedFile>,
/**
 * The settings of the base, if its config or its baseline was another.
 */
settings?: undefined | Options,
/**
 * Those of `Code.absent` that the code of the base still had.
 */
lostNames?: undefined | Array<string>, };

export type ChangedFile = {
/**
 * None if it was deleted.
 */
path?: undefined | string,
/**
 * Its path in the base. None if it is new.
 */
from?: undefined | string,
/**
 * Its text in the base, if it is among the files or would have been.
 */
before?: undefined | string,
/**
 * The role that it would have had.
 */
role?: undefined | Role,
/**
 * Its target in the base, if it was a symlink.
 */
symlink?: undefined | string,
/**
 * It was a submodule.
 */
submodule?: undefined | boolean, };

/**
 * The change that a report is limited to.
 */
export type Compared = { since: string,
/**
 * How many it added, edited, moved or deleted.
 */
files: number, };

/**
 * The removal or the rename that left a mention stale. Findings with an equal cause are mended together.
 */
export type Cause = { message: string,
/**
 * The name or the path in the base.
 */
name: string,
/**
 * The one that it has now.
 */
to?: undefined | string, };

export type StartUp = { clients: Array<ClientLoad>,
/**
 * What installing each of the project's own plugins adds, for each client that it has a manifest for.
 */
plugins: Array<PluginLoad>,
/**
 * Imported files of the tree that were not among those passed. Pass them and ask again.
 */
unread: Array<string>, };

export type ClientLoad = { client: string, title: string,
/**
 * The model's window, in tokens.
 */
window: number,
/**
 * The sum of `loaded`. All counts are estimates.
 */
tokens: number,
/**
 * The largest first.
 */
loaded: Array<Load>, onDemand: Array<Load>,
/**
 * What the client also loads, and is not counted.
 */
leftOut: Array<string>, };

export type Load = { kind: LoadKind,
/**
 * A file's path, a server's name, or what a listing holds.
 */
name: string, tokens: number, note?: undefined | string, };

export type LoadKind = "instructions" | "import" | "skill-listing" | "subagent-listing" | "skill" | "subagent" | "server-instructions" | "tool-names" | "tools";

/**
 * The mentions that the files alone cannot settle.
 */
export type Questions = {
/**
 * For `History.paths`: the files that are gone, and whose path or folder ends in one of these.
 */
paths: Array<Question>,
/**
 * For `Code.absent`, and those that are absent for `History.names`. A flag has its dashes.
 */
names: Array<Question>,
/**
 * Names that may be tools': for `Code.absent`, `Code.tools` and `Code.quoted`, and for `History.tools`.
 */
tools: Array<Question>,
/**
 * For `History.names`: package scripts, make targets and other runners' tasks.
 */
scripts: Array<Question>,
/**
 * Files that would settle a mention. Pass them with the role "context", and ask again: they may lead to others.
 */
files: Array<string>,
/**
 * For `Code.types`: pass each file that declares such a type or adds to it, with the role "context".
 */
types: Array<Question>,
/**
 * For `Code.parsers`: pass each file with such an extension that declares a command line, in the same way.
 */
parsers: Array<Question>,
/**
 * For `Code.settings`: the files that may give such a variable, flag, constant, type or function a value.
 */
settings: Array<Question>,
/**
 * For `History.dependencies`: names that may be those of packages that the project once had.
 */
dependencies: Array<Question>,
/**
 * For `History.earlier`: each is the path of a file, as it was when the line was written.
 */
earlier: Array<Question>,
/**
 * Whether the file of the question is what the file at the subject's path once was.
 */
copies: Array<Question>,
/**
 * The tools that a change took away: for `Code`, as `tools`. Pass the code that has one, with the role "context".
 */
retired?: undefined | Array<string>, };

export type Question = { subject: string,
/**
 * The file and the line of the mention, for `History.lines`.
 */
path: string, line: number,
/**
 * A change adds the line, or alters what it means, so the history before the change matters too.
 */
isNew?: undefined | boolean, };

export type Commit = { id: string,
/**
 * ISO 8601, in UTC.
 */
date: string, };

export type FormerPath = { path: string,
/**
 * Where the file is now, if it was moved.
 */
to?: undefined | string,
/**
 * No move changed what it holds.
 */
unchanged?: undefined | boolean,
/**
 * The commit that took it away. None if the change is not committed.
 */
commit?: undefined | Commit, };

export type FormerName = { name: string, kind: NameKind,
/**
 * The file that defined it.
 */
path: string,
/**
 * What it is called now, if it was renamed.
 */
to?: undefined | string,
/**
 * The commit that took it away. None if the change is not committed.
 */
commit?: undefined | Commit, };

/**
 * What a name was defined as, the most telling first.
 */
export type NameKind = "tool" | "script" | "flag" | "variable" | "type" | "function" | "constant" | "field" | "dependency";

export type WrittenLine = { path: string, line: number,
/**
 * The commit that last changed it. None if the line is not committed.
 */
commit?: undefined | Commit, };

export type Candidate = {
/**
 * Such as "path", "script", "tool" or "symbol".
 */
kind: string, name: string, path: string, range: Range,
/**
 * None if it was dismissed.
 */
confidence?: undefined | Confidence,
/**
 * Those that fired. They change from release to release.
 */
signals: Array<Signal>,
/**
 * The id of the signal that settled it.
 */
decidedBy?: undefined | string,
/**
 * Why the facts say nothing of it, if they do not refute it.
 */
unknown?: undefined | string, };

export type Signal = { id: string, role: SignalRole, weight: number, };

/**
 * What a signal does to a mention: add to its total, dismiss it, or keep its confidence low.
 */
export type SignalRole = "weight" | "veto" | "cap";

export type RuleInfo = { id: string, name: string,
/**
 * Such as "AXC-F".
 */
family: string, severity: Severity, tier?: undefined | Tier,
/**
 * When it fires, in one sentence. This and the next two may hold Markdown code spans.
 */
summary: string, why: string, limits: string, sources: Array<string>, example: RuleExample, };

/**
 * With `options`, the rule fires on `before` and not on `after`. The first file of each is the one to show.
 */
export type RuleExample = { before: Array<ExampleFile>, after: Array<ExampleFile>, options: Options, };

export type ExampleFile = { path: string, content: string, };

/**
 * Facts of the core that hosts must agree with.
 */
export type About = { version: string,
/**
 * A larger file is an AXC-S001 finding, so a host need not read it.
 */
maxFileBytes: number,
/**
 * The names that `Options.clients` takes.
 */
clients: Array<string>, };

export type Cursor = { path: string,
/**
 * In UTF-16 units.
 */
offset: number, };

export type Location = { path: string, range: Range, };

/**
 * A name under the cursor.
 */
export type NameAt = { name: string, range: Range,
/**
 * What it is, as Markdown. Empty if only files that are not loaded could tell.
 */
card: string, definitions: Array<Location>,
/**
 * Why it cannot be renamed, as a sentence.
 */
renameRefusal?: undefined | string,
/**
 * The file or folder that has this name, and moves when it is renamed.
 */
namesake?: undefined | string, };

export type Completion = {
/**
 * What takes the place of `range`.
 */
text: string, range: Range,
/**
 * What it is, in a few words.
 */
detail: string,
/**
 * As in `NameAt`.
 */
card: string, };

/**
 * The comments that would silence a finding. A format without comments has none.
 */
export type Silencers = { here?: undefined | Edit, inFile?: undefined | Edit, };

export type Task = { "kind": "scan", plan: Plan, } | { "kind": "source", prefix: string, paths: Array<string>, shown: string, } | { "kind": "inquire" };

export type GitUse = "off" | "no-repository" | "ask";

/**
 * What is unknown of the files that a sparse checkout leaves out.
 */
export type Unseen = "contents" | "names";

/**
 * As `Code`, but with the names that were found.
 */
export type CodeNotes = { present: Array<string>, respelt: Array<string>, variables: Array<string>, tools: Array<string>, quoted: Array<string>, };

/**
 * How the files differ from a base, as git tells it.
 */
export type Alterations = { since: string,
/**
 * False before the first commit.
 */
hasBase: boolean, files: Array<Altered>,
/**
 * The new files that git has not compared with the deleted ones.
 */
unstaged: Array<string>, settings?: undefined | Options, };

/**
 * A file that was added, edited, moved or deleted.
 */
export type Altered = {
/**
 * None if it was deleted.
 */
path?: undefined | string,
/**
 * Its path in the base. None if it is new.
 */
from?: undefined | string,
/**
 * Its content in the base, unless it was a symlink or a submodule.
 */
blob?: undefined | string,
/**
 * The blob with its target in the base, if it was a symlink.
 */
link?: undefined | string, submodule?: undefined | boolean, };

/**
 * What a session asks of its host. The answer comes in pieces.
 */
export type Need = { "kind": "read", paths: Array<string>, maxBytes: number, orHead: boolean, } | { "kind": "load", files: Array<Wanted>, } | { "kind": "exists", paths: Array<string>, } | { "kind": "repository" } | { "kind": "edited" } | { "kind": "git", args: Array<string>, input: string, };

export type Wanted = { path: string, role: Role,
/**
 * Though it is only context, the run must not pass without it.
 */
isNeeded: boolean,
/**
 * A page named it, so a symlink that leads out of the project is not followed.
 */
isImported: boolean, };

export type RepositoryInfo = {
/**
 * The way from its top to the project's root, as it is spelt on disk, with its closing slash.
 */
prefix: string, isShallow: boolean,
/**
 * The commits that are being merged into HEAD.
 */
merged: Array<string>, };

export type GitFailure = { message: string,
/**
 * Git was stopped, and may have found nothing wrong.
 */
isLimit: boolean, };

export type Progress = {
/**
 * Each with its id.
 */
needs: Array<[number, Need]>,
/**
 * Once the task is done.
 */
outcome?: undefined | Outcome, };

export type Outcome = {
/**
 * What the session has set among its options.
 */
learnt: Learnt,
/**
 * With `Plan.takes_notes`.
 */
notes?: undefined | CodeNotes,
/**
 * Git could not tell all of what changed.
 */
changeFailure?: undefined | GitFailure,
/**
 * It could not tell all of the history before the change.
 */
pastFailure?: undefined | GitFailure, };

export type Learnt = { severity: { [key in string]: Severity }, houseFolders: Array<string>, code?: undefined | Code, history?: undefined | History,
/**
 * Without its settings.
 */
change?: undefined | Change, };
