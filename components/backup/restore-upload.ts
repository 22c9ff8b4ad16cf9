// The server takes a zip, so a backup that was unpacked, as Safari does with downloads, is zipped again here.
import { formatBytes, LIMITS } from "@/lib/memory/limits";

export interface Upload {
  name: string;
  zip(): Promise<Blob>;
}

type Found = [path: string, file: File];

export const pickedZip = (file: File | undefined): Upload | null =>
  file ? { name: file.name, zip: async () => file } : null;

export function pickedFolder(files: File[]): Upload | null {
  const name = files[0]?.webkitRelativePath.split("/")[0];
  const found = files.map((file): Found => [file.webkitRelativePath, file]);
  return name ? { name, zip: () => zipOf(name, found) } : null;
}

export function dropped({ items, files }: DataTransfer): Upload | null {
  const entry = items[0]?.webkitGetAsEntry();
  if (!entry?.isDirectory) return pickedZip(files[0]);
  return { name: entry.name, zip: async () => zipOf(entry.name, filesUnder(entry)) };
}

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<Found> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield [entry.fullPath.slice(1), file];
    return;
  }
  // A directory gives its entries some at a time.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length; some = await next()) for (const child of some) yield* filesUnder(child);
}

async function zipOf(name: string, found: Iterable<Found> | AsyncIterable<Found>): Promise<Blob> {
  const files: Found[] = [];
  let bytes = 0;
  for await (const [path, file] of found) {
    if (path.includes("/.")) continue;
    files.push([path, file]);
    bytes += file.size;
    if (bytes > LIMITS.backupBytes || files.length > LIMITS.backupEntries) {
      const limit = `${LIMITS.backupEntries.toLocaleString("en")} files or ${formatBytes(LIMITS.backupBytes)}`;
      throw new Error(`${name} cannot be restored: it holds more than the limit of ${limit}.`);
    }
  }
  const entries: Record<string, Uint8Array> = {};
  for (const [path, file] of files) entries[path] = new Uint8Array(await file.arrayBuffer());
  const { zipSync } = await import("fflate");
  return new Blob([zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>]);
}
