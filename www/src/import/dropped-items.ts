/** A folder as either of the browser's two ways gives it: dropped, or picked in a dialog. */
export interface Folder {
  name: string;
  children(): Promise<Item[]>;
}

export interface LazyFile {
  name: string;
  file(): Promise<File>;
}

export type Item = Folder | LazyFile;

export function isFolder(item: Item): item is Folder {
  return "children" in item;
}

function fromFile(file: File): LazyFile {
  return { name: file.name, file: async () => file };
}

function fromEntry(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isFile) {
    return { name, file: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) };
  }
  return {
    name,
    async children() {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const items: Item[] = [];
      // Each call gives only some of the entries, and the last gives none.
      for (;;) {
        const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
        if (some.length === 0) return items;
        items.push(...some.map(fromEntry));
      }
    },
  };
}

/** Call it while the drop event runs: the browser empties the transfer afterwards. */
export function droppedItems(transfer: DataTransfer): Item[] {
  return [...transfer.items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return fromEntry(entry);
    return file ? fromFile(file) : [];
  });
}

/** Rebuilds the folders from the flat list that a file input gives. */
export function pickedItems(files: readonly File[], depth = 0): Item[] {
  const loose: Item[] = [];
  const folders = new Map<string, File[]>();
  for (const file of files) {
    const name = file.webkitRelativePath.split("/").slice(0, -1)[depth];
    if (name === undefined) loose.push(fromFile(file));
    else if (folders.has(name)) folders.get(name)?.push(file);
    else folders.set(name, [file]);
  }
  const nested = [...folders].map(([name, inside]) => ({ name, children: async () => pickedItems(inside, depth + 1) }));
  return [...loose, ...nested];
}
