import { closeSync, openSync, writeFileSync } from "node:fs";
import { SetupError } from "../setup/shell.mjs";
import { NOUNS, phrase, rewording, sentence, VERBS } from "./prose.mjs";
import { Random, times } from "./random.mjs";

/** @typedef {{ name: string, description?: unknown }} Tool */

/** @param {Random} random */
function generateTool(random) {
  const types = [
    { type: "string" },
    { type: "string" },
    { type: "boolean", default: false },
    { type: "integer", minimum: 1 },
    { type: "string", enum: times(3, () => random.pick(VERBS)).filter((verb, at, all) => all.indexOf(verb) === at) },
    { type: "array", items: { type: "string" } },
  ];
  const names = times(random.skewed(1, 10), () => `${random.pick(NOUNS)}_${random.pick(["id", "name", "filter"])}`);
  const properties = names.map((name) => [name, { ...random.pick(types), description: `Names ${phrase(random)}.` }]);
  return {
    name: `${random.pick(VERBS)}_${random.pick(NOUNS)}_${random.pick(NOUNS)}`,
    description: times(random.skewed(1, 6), () => sentence(random)).join(" "),
    inputSchema: { type: "object", properties: Object.fromEntries(properties), required: names.slice(0, 1) },
  };
}

/**
 * One catalogue a line, of about nine tools each.
 * @param {number} count
 */
export function generateCatalogues(count) {
  const random = new Random(60_013);
  return times(count, (index) =>
    JSON.stringify({ server: `server-${index}`, tools: times(random.skewed(1, 34), () => generateTool(random)) }),
  );
}

/**
 * An endless supply of tools: those of the catalogues, over and over, each time renamed and reworded.
 * @param {string[]} lines
 * @returns {() => Tool}
 */
export function toolSupply(lines) {
  const tools = lines.flatMap((line) => /** @type {Tool[]} */ (JSON.parse(line).tools ?? []));
  if (tools.length === 0) throw new SetupError("each line of the catalogues file must be an object with `tools`");
  const descriptions = tools.map((tool) => String(tool.description ?? ""));
  const reword = rewording(descriptions, new Random(80_021));
  let taken = 0;
  return () => {
    const tool = /** @type {Tool} */ (tools[taken % tools.length]);
    const description = typeof tool.description === "string" ? reword(tool.description) : tool.description;
    return { ...tool, name: `${tool.name}_${(taken++).toString(36)}`, description };
  };
}

/**
 * Writes one server a line, in sizes that are spread as those of `lines` are.
 * @param {string} path
 * @param {string[]} lines
 * @param {{ servers: number, tools: number }} size
 */
export function writeRegistry(path, lines, { servers, tools }) {
  const nextTool = toolSupply(lines);
  const sizes = lines.map((line) => JSON.parse(line).tools?.length ?? 0);
  const weights = times(servers, (index) => sizes[index % sizes.length]);
  const total = weights.reduce((sum, weight) => sum + weight);
  const file = openSync(path, "w");
  let [weighed, written] = [0, 0];
  for (const [index, weight] of weights.entries()) {
    weighed += weight;
    const count = Math.round((tools * weighed) / total) - written;
    written += count;
    writeFileSync(file, `${JSON.stringify({ server: `server-${index}`, tools: times(count, nextTool) })}\n`);
  }
  closeSync(file);
}
