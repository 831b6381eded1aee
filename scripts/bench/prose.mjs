/** @typedef {import("./random.mjs").Random} Random */

/** @param {string} text */
const list = (text) => text.trim().split(/\s+/);

export const VERBS = list(`create list get update delete search export import review merge archive restore validate
  compare publish schedule cancel assign convert summarise upload download approve inspect deploy measure`);

export const NOUNS = list(`account address alert artifact asset backup badge batch branch bucket budget build calendar
  campaign certificate channel chart cluster comment commit contact container contract coupon dashboard database dataset
  deal device diagram document domain draft endpoint event experiment feed folder form gateway image incident index
  invoice issue job key label layout ledger licence meeting member message metric migration milestone model network note
  order package page payment pipeline playlist policy profile project query queue quote receipt record refund region
  release report repository request role route schema secret session sheet shipment snapshot sprint stream subscription
  survey table task team template thread ticket trace transcript translation vendor version video volume warehouse`);

const ADJECTIVES = list(`active archived current default empty expired external failed hidden internal large latest
  local matching missing nested open pending private public recent remote scheduled shared signed stale unread weekly`);

const LINKS = list("with from for in without before after under across against");

/** @param {Random} random */
export function phrase(random) {
  return `the ${random.pick(ADJECTIVES)} ${random.pick(NOUNS)} ${random.pick(LINKS)} each ${random.pick(NOUNS)}`;
}

/** @param {Random} random */
export function sentence(random) {
  const text = `${random.pick(VERBS)} ${phrase(random)}, then ${random.pick(VERBS)} ${phrase(random)}.`;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const WORD = /(?<![\w\\])[a-z]{4,}\b/g;

/**
 * Returns a function that swaps half the words of a text for words of `texts`. A plain copy would be a duplicate, and
 * the run would measure little but the report of duplicates.
 * @param {string[]} texts
 * @param {Random} random
 */
export function rewording(texts, random) {
  const vocabulary = texts.flatMap((text) => text.match(WORD) ?? []);
  return (/** @type {string} */ text) =>
    text.replace(WORD, (word) => (random.next() < 0.5 ? random.pick(vocabulary) : word));
}
