// Git's index, read from its bytes, for where there is no git to ask.

export interface IndexRecord {
  path: string;
  isLink: boolean;
  /** For a symlink, of its target as written. */
  bytes: number;
  blob: string;
}

const SIGNATURE = 0x44_49_52_43;
const SYMLINK_MODE = 0o120000;
const HEADER_BYTES = 12;
/** Where the parts of an entry start. */
const [MODE, SIZE, BLOB, FLAGS, NAME] = [24, 36, 40, 60, 62];
const HAS_MORE_FLAGS = 0x4000;

const decoder = new TextDecoder();
export const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

function* entriesOf(index: Uint8Array): Generator<IndexRecord> {
  const view = new DataView(index.buffer, index.byteOffset, index.byteLength);
  if (view.getUint32(0) !== SIGNATURE) return;
  // From version 4, a name says how much of the one before it to drop, and nothing is padded.
  const isPacked = view.getUint32(4) >= 4;
  let name: number[] = [];
  for (let left = view.getUint32(8), start = HEADER_BYTES; left > 0; left--) {
    let at = start + NAME + (view.getUint16(start + FLAGS) & HAS_MORE_FLAGS ? 2 : 0);
    let dropped = isPacked ? -1 : name.length;
    for (let byte = isPacked ? 0x80 : 0; byte & 0x80;) {
      byte = view.getUint8(at++);
      dropped = (dropped + 1) * 0x80 + (byte & 0x7f);
    }
    const end = index.indexOf(0, at);
    if (end < 0) return;
    name = [...name.slice(0, name.length - dropped), ...index.subarray(at, end)];
    yield {
      path: decoder.decode(Uint8Array.from(name)),
      isLink: view.getUint32(start + MODE) === SYMLINK_MODE,
      bytes: view.getUint32(start + SIZE),
      blob: hex(index.subarray(start + BLOB, start + FLAGS)),
    };
    start = isPacked ? end + 1 : start + Math.ceil((end + 1 - start) / 8) * 8;
  }
}

/** None if the index is in a form that is not known here. */
export function readIndex(index: Uint8Array): IndexRecord[] {
  try {
    return [...entriesOf(index)];
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}
