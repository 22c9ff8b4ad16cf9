import { rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeError } from "@/lib/disk/files/fs-errors";
import { listDir, lstatOf, selfAndParents, sha256 } from "@/lib/disk/files/look";
import { writePrivate } from "@/lib/disk/state/write-durably";
import { UserError } from "@/lib/memory/errors";
import { isInside } from "@/lib/memory/paths";
import {
  bytesOf,
  hashOf,
  isBehindLink,
  MANIFEST,
  MANIFEST_VERSION,
  type Manifest,
  type PluginFiles,
  readManifest,
} from "./installed";

/** It would make the directory a skill of the user's own. */
const OWN_SKILL = "SKILL.md";
const TEMPORARY = /\.[\da-f]{8}\.tmp$/;

/** The first file that is not ours and stands where the plugin would go. */
export function fileInTheWay(dir: string, files: PluginFiles, manifest: Manifest | null): string | null {
  const isTaken = (path: string) => {
    const stats = lstatOf(join(dir, path));
    return isBehindLink(dir, path) || (stats && !(stats.isFile() && manifest?.files[path]));
  };
  const path = [...(manifest ? [] : [OWN_SKILL]), ...files.keys()].find(isTaken);
  return path ? join(dir, path) : null;
}

/** Installs or updates, and returns what the user should be told. Cut short, it can be run again or removed. */
export function installPlugin(dir: string, files: PluginFiles, stateDir: string): string[] {
  const old = readManifest(dir);
  const foreign = fileInTheWay(dir, files, old);
  if (foreign) throw new UserError("conflict", `${foreign} is in the way, and we did not install it. Move it first.`);
  const notices = old ? keepEdited(dir, old, stateDir) : [];

  const hashes = Object.fromEntries([...files].map(([path, content]) => [path, [sha256(content)]]));
  const madeAbove = old?.madeAbove ?? selfAndParents(dirname(dir)).filter((above) => !lstatOf(above)).length;
  const both = { ...old?.files };
  for (const [path, hash] of Object.entries(hashes)) both[path] = [...new Set([...(both[path] ?? []), ...hash])];

  // The manifest comes first, so that no file of ours is ever there unlisted.
  writeManifest(dir, { stateDir, madeAbove, files: both });
  for (const [path, content] of files) {
    if (hashOf(dir, path) !== hashes[path]?.[0]) write(join(dir, path), content, { flush: false });
  }
  const stale = Object.keys(both).filter((path) => !files.has(path));
  removeFiles(dir, stale, both);
  writeManifest(dir, { stateDir, madeAbove, files: hashes });
  return notices;
}

/** Returns what the user should be told, or null if no plugin of ours was there. */
export function removePlugin(dir: string, stateDir: string): string[] | null {
  const manifest = readManifest(dir);
  if (!manifest) return null;
  const notices = keepEdited(dir, manifest, stateDir);
  // In reverse, so that Claude Code stops seeing a plugin before what it runs is gone.
  removeFiles(dir, Object.keys(manifest.files).reverse(), manifest.files);
  removeFile(join(dir, MANIFEST));
  for (const made of selfAndParents(dir).slice(0, manifest.madeAbove + 1)) removeIfEmpty(made);
  const left = listDir(dir).map(({ name }) => name);
  if (left.length) notices.push(`${dir} stays, with what we did not install: ${left.join(", ")}.`);
  return notices;
}

/** A file of ours that the user has changed holds their work, so a copy outlives it. */
function keepEdited(dir: string, { files }: Manifest, stateDir: string): string[] {
  const shelf = join(stateDir, "plugin-edits", new Date().toISOString().replaceAll(":", "-"));
  return Object.entries(files).flatMap(([path, hashes]) => {
    const bytes = isBehindLink(dir, path) ? null : bytesOf(dir, path);
    if (!bytes?.length || hashes.includes(sha256(bytes))) return [];
    write(join(shelf, path), bytes);
    return `${join(dir, path)} had been edited. That version is kept as ${join(shelf, path)}.`;
  });
}

/** With the directories that this empties, and whatever a killed run left half written. */
function removeFiles(dir: string, paths: string[], known: Manifest["files"]): void {
  const all = [MANIFEST, ...Object.keys(known)];
  const halfWritten = [...new Set(all.map((path) => dirname(path)))].flatMap((parent) =>
    listDir(join(dir, parent))
      .map(({ name }) => (parent === "." ? name : `${parent}/${name}`))
      .filter((path) => TEMPORARY.test(path) && all.includes(path.replace(TEMPORARY, ""))),
  );
  const ours = [...paths, ...halfWritten].filter((path) => !isBehindLink(dir, path)).map((path) => join(dir, path));
  for (const file of ours) if (lstatOf(file)?.isFile()) removeFile(file);
  for (const parent of new Set(ours.map((file) => dirname(file)))) {
    for (const above of selfAndParents(parent)) if (above !== dir && isInside(dir, above)) removeIfEmpty(above);
  }
}

function writeManifest(dir: string, data: Manifest): void {
  write(join(dir, MANIFEST), `${JSON.stringify({ version: MANIFEST_VERSION, data }, null, 2)}\n`);
}

function write(file: string, content: Uint8Array | string, options?: { flush: boolean }): void {
  try {
    writePrivate(file, content, options);
  } catch (error) {
    throw writeError(file, error);
  }
}

function removeFile(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch (error) {
    throw writeError(file, error);
  }
}

function removeIfEmpty(dir: string): void {
  try {
    if (lstatOf(dir)?.isDirectory()) rmdirSync(dir);
  } catch {
    // It holds something that is not ours.
  }
}
