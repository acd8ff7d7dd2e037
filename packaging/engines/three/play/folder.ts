// The files of a folder that was chosen or dropped.

/** By their paths, which start with the folder's own name. */
export type Folder = Map<string, File>;

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

export function chosen(input: HTMLInputElement): Folder {
  return new Map([...(input.files ?? [])].map((file) => [file.webkitRelativePath, file]));
}

/** Call it during the drop, since the items are gone afterwards. */
export async function dropped({ items }: DataTransfer): Promise<Folder> {
  const folder: Folder = new Map();
  // Chromium cannot read entries on a page from the disk, and other browsers have no handles.
  const add = async (item: Item) =>
    item.getAsFileSystemHandle
      ? addHandle(folder, await item.getAsFileSystemHandle(), "")
      : addEntry(folder, item.webkitGetAsEntry());
  await Promise.all([...items].map(add)).catch((cause) => {
    throw new Error(`The browser could not read what was dropped (${cause}). Press Choose a folder.`, { cause });
  });
  return folder;
}

async function addHandle(folder: Folder, handle: FileSystemHandle | null, parent: string) {
  if (handle instanceof FileSystemFileHandle) {
    folder.set(parent + handle.name, await handle.getFile());
  } else if (handle instanceof FileSystemDirectoryHandle) {
    for await (const child of handle.values()) {
      await addHandle(folder, child, `${parent}${handle.name}/`);
    }
  }
}

async function addEntry(folder: Folder, entry: FileSystemEntry | null) {
  if (entry?.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    folder.set(entry.fullPath.slice(1), file);
  } else if (entry) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      await Promise.all(batch.map((child) => addEntry(folder, child)));
    }
  }
}
