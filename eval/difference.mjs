// How the findings of two runs in one repository differ.

/**
 * @typedef {import("./observe.mjs").Finding} Finding
 * @typedef {{ kind: "added" | "gone" | "changed", about: string }} Change
 */

/** @param {Finding} finding */
const nameOf = ({ rule, place, subject }) => `${rule} ${place} ${subject}`.trimEnd();

/** @param {Finding} finding */
const gradeOf = ({ severity, confidence }) => `${severity}, ${confidence}`;

/**
 * @param {Finding[]} before
 * @param {Finding[]} after
 * @returns {Change[]}
 */
export function difference(before, after) {
  // One line can hold the same finding twice, so each name has a list of grades on either side.
  /** @type {Map<string, { was: string[], now: string[] }>} */
  const grades = new Map();
  /** @param {Finding} finding */
  const sidesOf = (finding) => {
    const sides = grades.get(nameOf(finding)) ?? { was: [], now: [] };
    grades.set(nameOf(finding), sides);
    return sides;
  };
  for (const finding of before) sidesOf(finding).was.push(gradeOf(finding));
  for (const finding of after) {
    const { was, now } = sidesOf(finding);
    const unchanged = was.indexOf(gradeOf(finding));
    if (unchanged === -1) now.push(gradeOf(finding));
    else was.splice(unchanged, 1);
  }

  /** @type {Change[]} */
  const changes = [];
  for (const [name, { was, now }] of grades) {
    for (const grade of now) {
      const old = was.shift();
      if (old) changes.push({ kind: "changed", about: `${name} (${old} → ${grade})` });
      else changes.push({ kind: "added", about: `${name} (${grade})` });
    }
    for (const grade of was) changes.push({ kind: "gone", about: `${name} (${grade})` });
  }
  return changes;
}
