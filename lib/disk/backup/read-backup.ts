import { statSync } from "node:fs";
import { causeOf } from "@/lib/disk/fs-errors";
import { sha256 } from "@/lib/disk/look";
import { readBytes } from "@/lib/disk/read-file";
import { UserError } from "@/lib/memory/errors";
import { formatBytes, LIMITS } from "@/lib/memory/limits";
import { BACKUP_LIMITS } from "./limits";
import { type ListedFile, MANIFEST_NAME, type Manifest, parseManifest } from "./manifest";
import { damaged, quoted, readZip, type ZipEntry } from "./read-zip";

export type BackupFile = ListedFile & { bytes: Uint8Array };
export type BackupFolder = Omit<Manifest["folders"][number], "files"> & { files: BackupFile[] };

/** A manifest with the bytes of its files. */
export interface Backup extends Omit<Manifest, "folders"> {
  folders: BackupFolder[];
  /** What the user should know: files that were left out, and why. */
  warnings: string[];
}

/** What an archiver or a file manager adds when a backup is unpacked and zipped again. */
const LITTER = /^__MACOSX\/|(?:^|\/)(?:\.DS_Store|Thumbs\.db)$/;

export function readBackupFile(file: string): Backup {
  let zip: Buffer;
  try {
    zip = readBytes(file, statSync(file), BACKUP_LIMITS.bytes);
  } catch (error) {
    throw new UserError("unreadable", `Could not read ${file}: ${causeOf(error)}.`);
  }
  return readBackup(zip, file);
}

/** Checks all of a backup, so that a bad one is refused before anything is planned. */
export function readBackup(zip: Buffer, name: string): Backup {
  try {
    return unpack(readZip(zip));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(error.code, `${name} cannot be restored: ${error.message}. Nothing was changed.`);
  }
}

function unpack(entries: Map<string, ZipEntry>): Backup {
  const take = (name: string, limit: number) => {
    const entry = entries.get(name);
    if (!entry) throw damaged(`${quoted(name)} is missing, or listed twice`);
    if (entry.size > limit) {
      throw new UserError("too-large", `${quoted(name)} expands to more than the limit of ${formatBytes(limit)}`);
    }
    entries.delete(name);
    return entry.read();
  };
  const isManifest = (name: string) => name.replace(/^[^/]+\//, "") === MANIFEST_NAME;
  const manifestName = [MANIFEST_NAME, ...entries.keys()].find((name) => entries.has(name) && isManifest(name));
  if (!manifestName) {
    throw new UserError("unreadable", `it has no ${MANIFEST_NAME}, so it is not a memory-dashboard backup`);
  }
  const top = manifestName.slice(0, -MANIFEST_NAME.length);
  const manifest = parseManifest(take(manifestName, BACKUP_LIMITS.manifestBytes));

  const folders = manifest.folders.map((folder) => {
    const paths = new Set(folder.files.map(({ path }) => path));
    const files = folder.files.map((file) => {
      const name = `${top}${folder.dir}/${file.path}`;
      if (file.path.split("/").some((_, i, parts) => paths.has(parts.slice(0, i).join("/")))) {
        throw damaged(`${quoted(name)} lies in something that is both a file and a directory`);
      }
      if (folder.role.kind === "instructions" && !/^(?:CLAUDE|rules\/.+)\.md$/.test(file.path)) {
        throw new UserError("forbidden", `it lists ${quoted(name)} as an instruction file, which it is not`);
      }
      const bytes = take(name, LIMITS.fileBytes);
      if (sha256(bytes) !== file.sha256) throw damaged(`${quoted(name)} does not match its hash in the manifest`);
      return { ...file, bytes };
    });
    return { ...folder, files };
  });
  const unlisted = [...entries.keys()].filter((name) => !LITTER.test(name));
  const more = unlisted.length > 1 ? ` and ${unlisted.length - 1} more` : "";
  const warnings = unlisted[0] ? [`Ignored, since the manifest does not list it: ${quoted(unlisted[0])}${more}.`] : [];
  return { ...manifest, folders, warnings };
}
