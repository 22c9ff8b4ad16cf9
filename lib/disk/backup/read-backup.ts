import { statSync } from "node:fs";
import { basename, dirname, posix } from "node:path";
import { causeOf } from "@/lib/disk/files/fs-errors";
import { readBytes } from "@/lib/disk/files/read-file";
import { UserError } from "@/lib/memory/errors";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { EntryFinder, readWithin } from "./entry-finder";
import { BACKUP_LIMITS } from "./limits";
import { type ListedFile, MANIFEST_NAME, type Manifest, parseManifest } from "./manifest";
import { readUnpacked } from "./read-unpacked";
import { type BackupEntry, damaged, quoted, readZip } from "./read-zip";

export type BackupFile = ListedFile & { bytes: Uint8Array };
export type BackupFolder = Omit<Manifest["folders"][number], "files"> & { files: BackupFile[] };

/** A manifest with the bytes of its files. */
export interface Backup extends Omit<Manifest, "folders"> {
  folders: BackupFolder[];
  /** What the user should know: files that were left out, and why. */
  warnings: string[];
}

/** What an archiver or a file manager adds when a backup is unpacked and zipped again. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|\._|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)/;

/** A zip, the folder that it was unpacked to, or the manifest in that. */
export function readBackupFile(file: string): Backup {
  try {
    const stats = statSync(file);
    if (stats.isDirectory()) return atOnce(check(file, () => readUnpacked(file)));
    if (basename(file) === MANIFEST_NAME) return atOnce(check(file, () => readUnpacked(dirname(file))));
    return readBackup(readBytes(file, stats, BACKUP_LIMITS.bytes), file);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { path = file } = error as NodeJS.ErrnoException;
    throw new UserError("unreadable", `Could not read ${path}: ${causeOf(error)}.`);
  }
}

export const readBackupInSteps = (zip: Buffer, name: string) => check(name, () => readZip(zip));
export const readBackup = (zip: Buffer, name: string) => atOnce(readBackupInSteps(zip, name));

/** Checks all of a backup, so that a bad one is refused before anything is planned. */
function* check(name: string, readEntries: () => BackupEntry[]): Steps<Backup> {
  try {
    return yield* unpack(readEntries());
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(error.code, `${name} cannot be restored: ${error.message}. Nothing was changed.`);
  }
}

/** The one nearest the top, inside any folders that were wrapped around it. */
function findManifest(entries: BackupEntry[]): BackupEntry {
  const depthOf = ({ name }: BackupEntry) => name.split("/").length;
  const [first, second] = entries
    .filter(({ name }) => posix.basename(name) === MANIFEST_NAME && !LITTER.test(name))
    .sort((a, b) => depthOf(a) - depthOf(b));
  if (!first) throw new UserError("unreadable", `it has no ${MANIFEST_NAME}, so it is not a memory-dashboard backup`);
  if (second && depthOf(second) === depthOf(first)) {
    throw new UserError(
      "unreadable",
      `it holds both ${quoted(first.name)} and ${quoted(second.name)}; choose one backup`,
    );
  }
  return first;
}

function* unpack(entries: BackupEntry[]): Steps<Backup> {
  yield;
  const manifestEntry = findManifest(entries);
  const top = manifestEntry.name.slice(0, -MANIFEST_NAME.length);
  const manifest = parseManifest(readWithin(manifestEntry, BACKUP_LIMITS.manifestBytes));
  yield;
  const finder = new EntryFinder(entries.filter((entry) => entry !== manifestEntry));

  const folders = [];
  for (const folder of manifest.folders) {
    const paths = new Set(folder.files.map(({ path }) => path));
    const files = yield* mapInSteps(folder.files, (file) => {
      const name = `${top}${folder.dir}/${file.path}`;
      if (file.path.split("/").some((_, i, parts) => paths.has(parts.slice(0, i).join("/")))) {
        throw damaged(`${quoted(name)} lies in something that is both a file and a directory`);
      }
      if (folder.role.kind === "instructions" && !/^(?:CLAUDE|rules\/.+)\.md$/.test(file.path)) {
        throw new UserError("forbidden", `it lists ${quoted(name)} as an instruction file, which it is not`);
      }
      return { file, name, bytes: finder.takeByName(name, file.sha256) };
    });
    folders.push({ folder, files });
  }
  // Only now is it known which entries no name has claimed.
  const filled = folders.map(({ folder, files }) => ({
    ...folder,
    files: files.map(({ file, name, bytes }) => ({ ...file, bytes: bytes ?? finder.takeRenamed(name, file.sha256) })),
  }));
  const unlisted = finder.namesLeft().filter((name) => !LITTER.test(name));
  const more = unlisted.length > 1 ? ` and ${unlisted.length - 1} more` : "";
  const warnings = unlisted[0] ? [`Ignored, since the manifest does not list it: ${quoted(unlisted[0])}${more}.`] : [];
  return { ...manifest, folders: filled, warnings };
}
