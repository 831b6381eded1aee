import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(REPOSITORY, JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8")).bin["ax-check"]);

/** A run that takes this long has hung. */
const HUNG_MS = 180_000;

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "ax check ")));
after(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

const TARGET = Symbol("target");

/** As a file's content: a symlink. */
export const link = (target) => ({ [TARGET]: target });

/** Writes text, bytes, links, or anything else as JSON. */
export function write(folder, files) {
  // Windows must see a link's target, to know whether it is a folder.
  const linksLast = Object.entries(files).toSorted(([, a], [, b]) => Boolean(a[TARGET]) - Boolean(b[TARGET]));
  for (const [path, content] of linksLast) {
    const location = join(folder, path);
    mkdirSync(dirname(location), { recursive: true });
    if (content[TARGET]) symlinkSync(content[TARGET], location);
    else if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(location, content);
    else writeFileSync(location, JSON.stringify(content, null, 2));
  }
  return folder;
}

export const read = (folder, path) => readFileSync(join(folder, path), "utf8");

/** A temporary folder that is no repository. Its path has a space in it. */
export const folder = (files = {}) => write(mkdtempSync(join(scratch, "project-")), files);

export const repository = (files = {}) => folder({ ".git/HEAD": "ref: refs/heads/main\n", ...files });

export function start(cwd, args, { env = {}, inherit = process.env, nodeArgs = [] } = {}) {
  const plain = { ...inherit, NO_COLOR: undefined, FORCE_COLOR: undefined };
  return spawn(process.execPath, [...nodeArgs, BIN, ...args], { cwd, env: { ...plain, ...env }, timeout: HUNG_MS });
}

/** Runs the built command. It does not block, so a server in the test's own process can answer it. */
export async function run(cwd, args = [], { input = "", ...options } = {}) {
  const child = start(cwd, args, options);
  child.stdin.on("error", () => {}).end(input);
  const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code, stdout, stderr };
}

/** Runs with --format json, and gives what was printed. */
export async function json(cwd, args = [], options = {}) {
  const { stdout, stderr } = await run(cwd, [...args, "--format", "json"], options);
  if (!stdout) throw new Error(`no report: ${stderr}`);
  return JSON.parse(stdout);
}

/** The errors and warnings as "RULE path", such as "F006 README.md". */
export function places({ findings }) {
  return findings.filter(({ severity }) => severity !== "info").map(({ rule, path }) => `${rule.slice(4)} ${path}`);
}

export function tool(name, description) {
  return { name, description, inputSchema: { type: "object", properties: {} } };
}

export const TOOLS = [
  tool("parcel_book", "Books a courier to collect a parcel from an address."),
  tool("track_parcel", "Gives the last scan and the expected delivery time."),
];

/** Names a tool that TOOLS lacks: an AXC-F006 error whose fix is unsafe. */
export const STALE = "# Parcels\n\nSend goods with the `book_parcel` tool.\n";

/** An AXC-D002 error wherever it is read. */
export function badSkill(name) {
  return `---\nname: ${name}\ndescription: TODO\n---\n\nFollow the steps.\n`;
}

export function goodSkill(name, body = "Follow the steps.") {
  return `---\nname: ${name}\ndescription: Books a courier for goods. Use when asked to post something.\n---\n\n${body}\n`;
}

/** The command line of a server in tests/support/servers. */
export function serverCommand(file, ...args) {
  return [`"${process.execPath}"`, `"${join(REPOSITORY, "tests/support/servers", file)}"`, ...args].join(" ");
}

/** The options of a test of what only the shipped builds have: their size, and the slim one's lack of parsers. */
export const IF_SHIPPED = { skip: Boolean(process.env.AX_CHECK_QUICK_BUILD) && "the quick build stands in for both" };
