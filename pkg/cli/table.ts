/** Lines with the cells in columns. Numbers are aligned right, with their heading. */
export function table(rows: readonly (readonly (string | number)[])[], indent = ""): string {
  // One very long cell should not push every other row out.
  const MAX_PADDED = 64;
  const texts = rows.map((row) => row.map((cell) => (typeof cell === "number" ? count(cell) : cell)));
  const widths: number[] = [];
  const isNumeric: boolean[] = [];
  for (const [index, row] of texts.entries()) {
    for (const [column, text] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(text.length, MAX_PADDED));
      isNumeric[column] ||= typeof rows[index]?.[column] === "number";
    }
  }
  const pad = (text: string, column: number) => text[isNumeric[column] ? "padStart" : "padEnd"](widths[column] ?? 0);
  return texts.map((row) => `${indent}${row.map(pad).join("  ").trimEnd()}\n`).join("");
}

export function count(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}
