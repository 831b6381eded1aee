// Git follows a file only once both of its names are staged. A plain `mv` is followed here, by git's own measure.

/** How much of the larger file the two must share. */
const ALIKE = 0.5;
/** A line that more files have says nothing about which became which. */
const MAX_HOLDERS = 50;

import { asBuffer } from "../project/node-file-system.ts";
export type Contents = ReadonlyMap<string, Uint8Array>;

/** The bytes of each distinct line, times how often it comes. */
function linesOf(content: Uint8Array): Map<string, number> {
  const lines = new Map<string, number>();
  for (const line of asBuffer(content).toString("latin1").split(/\r?\n/)) {
    if (line) lines.set(line, (lines.get(line) ?? 0) + line.length);
  }
  return lines;
}

const sizeOf = (lines: Map<string, number>) => [...lines.values()].reduce((sum, bytes) => sum + bytes, 0);
const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** The new path of each deleted file that one of the added ones resembles. */
export function findMoves(deleted: Contents, added: Contents): Map<string, string> {
  const holders = new Map<string, { from: string; bytes: number }[]>();
  const sizes = new Map<string, number>();
  for (const [from, content] of deleted) {
    const lines = linesOf(content);
    sizes.set(from, sizeOf(lines));
    for (const [line, bytes] of lines) {
      const known = holders.get(line) ?? [];
      if (known.push({ from, bytes }) === 1) holders.set(line, known);
    }
  }

  const pairs = [...added].flatMap(([to, content]) => {
    const [lines, shared] = [linesOf(content), new Map<string, number>()];
    for (const [line, own] of lines) {
      const known = holders.get(line) ?? [];
      if (known.length > MAX_HOLDERS) continue;
      for (const { from, bytes } of known) shared.set(from, (shared.get(from) ?? 0) + Math.min(bytes, own));
    }
    const size = sizeOf(lines);
    return [...shared].map(([from, bytes]) => ({ from, to, share: bytes / Math.max(size, sizes.get(from) ?? 0) }));
  });
  const keepsName = ({ from, to }: (typeof pairs)[number]) => Number(nameOf(from) === nameOf(to));
  const alike = pairs.filter(({ share }) => share >= ALIKE);
  const [moves, taken] = [new Map<string, string>(), new Set<string>()];
  for (const { from, to } of alike.toSorted((a, b) => b.share - a.share || keepsName(b) - keepsName(a))) {
    if (moves.has(from) || taken.has(to)) continue;
    moves.set(from, to);
    taken.add(to);
  }
  return moves;
}
