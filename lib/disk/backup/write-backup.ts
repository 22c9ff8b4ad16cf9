import { dirname } from "node:path";
import { Zip, ZipDeflate } from "fflate";
import type { OnProgress } from "@/lib/disk/apply/apply";
import { writeError } from "@/lib/disk/files/fs-errors";
import { isDirectory, realPath, statOf } from "@/lib/disk/files/look";
import { readBytes } from "@/lib/disk/files/read-file";
import { slicePause } from "@/lib/disk/in-slices";
import { writePrivate } from "@/lib/disk/state/write-durably";
import { UserError } from "@/lib/memory/errors";
import { formatBytes } from "@/lib/memory/limits";
import { plural } from "@/lib/memory/text/words";
import { BACKUP_LIMITS } from "./limits";
import { FORMAT, MANIFEST_NAME } from "./manifest";
import type { Backup } from "./read-backup";
import { readZip } from "./read-zip";

/** A zip's own dates run from 1980 to 2099, in steps of two seconds. The manifest has the exact ones. */
const zipDate = (mtimeMs: number) => Math.min(Math.max(mtimeMs, Date.UTC(1980, 0, 3)), Date.UTC(2099, 0));
/** A large file is packed in pieces, with requests answered between them. */
const PIECE_BYTES = 128 * 1024;
const UNIX = 3;
const PRIVATE_FILE = 0o100600 * 2 ** 16;

export async function zipBackup({ warnings: _, ...backup }: Backup, onProgress?: OnProgress): Promise<Buffer> {
  const listed = backup.folders.map((folder) => ({
    ...folder,
    files: folder.files.map(({ bytes: _, ...file }) => file),
  }));
  const manifest = Buffer.from(`${JSON.stringify({ ...backup, folders: listed }, null, 2)}\n`);
  const entries = [
    { name: MANIFEST_NAME, bytes: manifest, mtimeMs: Date.parse(backup.createdAt) },
    ...backup.folders.flatMap(({ dir, files }) => files.map((file) => ({ ...file, name: `${dir}/${file.path}` }))),
  ];
  const { bytes: mostBytes, entries: mostEntries, manifestBytes } = BACKUP_LIMITS;
  const tooLarge = new UserError(
    "too-large",
    `This is more than one backup can hold: ${plural(mostEntries, "file")} or ${formatBytes(mostBytes)}.`,
  );
  const expanded = entries.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (entries.length > mostEntries || expanded > mostBytes || manifest.length > manifestBytes) throw tooLarge;

  const pause = slicePause();
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [done, { name, bytes, mtimeMs }] of entries.entries()) {
    const entry = Object.assign(new ZipDeflate(name), { mtime: zipDate(mtimeMs), os: UNIX, attrs: PRIVATE_FILE });
    zip.add(entry);
    for (let from = 0; from === 0 || from < bytes.length; from += PIECE_BYTES) {
      entry.push(bytes.subarray(from, from + PIECE_BYTES), from + PIECE_BYTES >= bytes.length);
      await pause();
    }
    onProgress?.(done, entries.length);
  }
  zip.end();
  await pause();
  const whole = Buffer.concat(chunks);
  if (whole.length > mostBytes) throw tooLarge;
  return whole;
}

/** Writes all or nothing, readable by the user alone. Replaces an earlier backup, and no other file. */
export function saveBackup(file: string, zip: Uint8Array): void {
  const target = realPath(file);
  if (isDirectory(target)) throw new UserError("bad-request", `${file} is a directory. Give a file name.`);
  if (!isDirectory(dirname(target))) throw new UserError("not-found", `${dirname(file)} is not a directory.`);
  if (!isReplaceable(target)) {
    throw new UserError("conflict", `${file} already exists and is not a backup. Choose another name.`);
  }
  try {
    writePrivate(target, zip);
  } catch (error) {
    throw writeError(file, error);
  }
}

function isReplaceable(file: string): boolean {
  const stats = statOf(file);
  try {
    const bytes = stats && readBytes(file, stats, BACKUP_LIMITS.bytes);
    return !bytes?.length || readZip(bytes).some(({ name, read }) => name === MANIFEST_NAME && read().includes(FORMAT));
  } catch {
    return false;
  }
}
