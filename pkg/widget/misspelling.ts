// The core can tell a misspelling too, but the plugins do not load it, and a preview may have another linter.

/** A slip is a letter added, dropped or changed, or two that are swapped. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  const isNear = (inA: number, inB: number, left = slips - 1) => isWithin(left, a.slice(inA), b.slice(inB));
  if (a[0] === b[0]) return isNear(1, 1, slips);
  return (
    slips > 0 && (isNear(1, 0) || isNear(0, 1) || isNear(1, 1) || (a[0] === b[1] && a[1] === b[0] && isNear(2, 2)))
  );
}

/** The setting that `name` is a slip for. Any other name may be another tool's, as may Alpine's `:path`. */
export function settingMeantBy(name: string, settings: readonly string[]): string | undefined {
  if (settings.includes(name) || /[^a-z]/i.test(name)) return undefined;
  // Two slips would make `part` of `path`, and `lines` of `files`.
  return settings.find((setting) => isWithin(setting.length > 7 ? 2 : 1, name.toLowerCase(), setting));
}
