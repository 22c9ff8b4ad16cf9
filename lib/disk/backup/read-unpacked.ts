import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { lstatOf, subDirs } from "@/lib/disk/files/look";
import { BACKUP_LIMITS } from "./limits";
import { MANIFEST_NAME } from "./manifest";
import { type BackupEntry, tooManyBytes, tooManyEntries } from "./read-zip";

/** The files of a backup that was unpacked in `dir`, or in a folder right inside it. Links are not followed. */
export function readUnpacked(dir: string): BackupEntry[] {
  const hasManifest = (path: string) => lstatOf(join(dir, path, MANIFEST_NAME)) !== undefined;
  const tops = hasManifest("") ? [""] : subDirs(dir).filter(hasManifest);
  // Paths are bytes, since an archiver may have left names that are no UTF-8.
  const queue = tops.map((top) => ({ path: Buffer.from(join(dir, top)), prefix: top && `${top}/` }));
  const entries: BackupEntry[] = [];
  let bytes = 0;
  for (const { path: parent, prefix } of queue) {
    for (const own of readdirSync(parent, { encoding: "buffer" })) {
      if (own.toString().startsWith(".")) continue;
      const path = Buffer.concat([parent, Buffer.from(sep), own]);
      const name = prefix + own.toString().replaceAll("\\", "/");
      const stats = lstatSync(path);
      if (stats.isDirectory()) queue.push({ path, prefix: `${name}/` });
      else if (stats.isFile()) {
        entries.push({ name, size: stats.size, read: () => readFileSync(path) });
        bytes += stats.size;
      }
      if (Math.max(entries.length, queue.length) > BACKUP_LIMITS.entries) throw tooManyEntries();
      if (bytes > BACKUP_LIMITS.bytes) throw tooManyBytes();
    }
  }
  return entries;
}
