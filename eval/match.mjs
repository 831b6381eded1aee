// Decides which label speaks of which finding.

/**
 * @typedef {import("./observe.mjs").Finding} Finding
 * @typedef {import("./labels.mjs").Labels} Labels
 */

/** @param {string} rule such as AXC-F001, whose family is F */
const familyOf = (rule) => rule.charAt("AXC-".length);

/** @param {{ rule: string }} item */
export const isDrift = ({ rule }) => familyOf(rule) === "F";

const VALUE_RULES = new Set(["AXC-F020", "AXC-F021", "AXC-F022", "AXC-F023", "AXC-F024"]);

/** @param {{ path: string, line: number }} label */
export const placeOf = ({ path, line }) => `${path}:${line}`;

/**
 * Whether two spellings name one thing, as `./src/run.ts` and `run.ts` do, or `Queue.push()` and `push`.
 * @param {string | null | undefined} one
 * @param {string | null | undefined} other
 */
export function isSameSubject(one, other) {
  if (!one || !other) return false;
  const [short = "", long = ""] = [one, other]
    .map((subject) => subject.replace(/^\.?\/|\/$|\(\)$/g, ""))
    .toSorted((a, b) => a.length - b.length);
  return short === long || ["/", ":", "."].some((separator) => long.endsWith(separator + short));
}

/**
 * Whether a finding says that the label is out of date. A name is so wherever it stands, and a value in its own place.
 * @param {Finding} finding
 * @param {{ subject?: string | null, path: string, line: number, isValue?: boolean }} label
 */
export function reports(finding, label) {
  if (label.isValue) return isDrift(finding) && finding.place === placeOf(label);
  return isDrift(finding) && isSameSubject(finding.subject, label.subject);
}

/**
 * A judgement holds for a whole family, so that it outlives a fault's move from one rule to its neighbour.
 * @param {Finding} finding
 * @param {Labels} labels
 * @returns {import("./labels.mjs").Verdict | undefined}
 */
export function verdictOn(finding, { stale, corrections, judged }) {
  if (stale.concat(corrections).some((label) => reports(finding, label))) return "true";
  return judged
    .filter(({ rule }) =>
      VALUE_RULES.has(rule) || VALUE_RULES.has(finding.rule)
        ? rule === finding.rule
        : familyOf(rule) === familyOf(finding.rule),
    )
    .find((label) => (label.subject ? isSameSubject(label.subject, finding.subject) : placeOf(label) === finding.place))
    ?.verdict;
}
