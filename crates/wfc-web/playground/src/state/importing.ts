/** Files that are dropped or picked. The work in hand stays until they are known to be good. */

import { errands, report } from "../engine/client";
import { change, notice, open, setup } from "./store";

export async function importFiles(blobs: Record<string, Blob>) {
  if (Object.keys(blobs).length === 0) return;
  try {
    const result = await errands.run((worker) => worker.import(blobs, setup.value));
    if (result.id === setup.value.id) {
      change({ own: result.own });
      notice.value = "";
    } else {
      open(result);
    }
  } catch (error) {
    report(error);
  }
}

export function picked(files: FileList | null) {
  return Object.fromEntries(
    [...(files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]),
  );
}

/** The files of a drop, with all that is in its folders. */
export async function dropped({ items, files }: DataTransfer) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return picked(files);
  return Object.fromEntries((await Promise.all(entries.map(within))).flat());
}

async function within(entry: FileSystemEntry): Promise<[string, Blob][]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, Blob][] = [];
  // A folder gives its entries a hundred or so at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(within))).flat());
  }
}
