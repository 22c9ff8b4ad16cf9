// The memory that Claude must not read. The model is not enough for this: it leaves out backups and hidden files, the
// memory of a worktree or sub-folder in which Claude never ran, and instruction files that load on demand.
import { join, relative } from "node:path";
import { findSecrets } from "@/lib/audit/secrets/secrets";
import { isDirectory, listDir, realPath } from "@/lib/disk/files/look";
import { mapInSlices, slicePause } from "@/lib/disk/in-slices";
import { readSmall } from "@/lib/disk/repository";
import { LIMITS } from "@/lib/memory/limits";
import { filesOf, instructionFiles } from "@/lib/memory/lookup";
import type { Model } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { decode } from "@/lib/memory/text/text";

const SKIPPED = new Set([".git", "node_modules"]);
const MEMORY_DIR = /[\\/]\.claude[\\/](?:agent-memory(?:-local)?|rules)$/i;
const INSTRUCTIONS = /^CLAUDE(?:\.local)?\.md$/i;

/** Every file of memory and every instruction file under `top`. Links to directories are not followed. */
async function memoryFilesUnder(model: Model, top: string): Promise<string[]> {
  const folders = new Set(model.folders.map(({ path }) => path));
  const pause = slicePause();
  const files: string[] = [];
  const queue = [{ dir: top, isMemory: folders.has(top) }];
  for (const { dir, isMemory } of queue) {
    for (const entry of listDir(dir)) {
      const path = join(dir, entry.name);
      if (SKIPPED.has(entry.name)) continue;
      if (entry.isDirectory())
        queue.push({ dir: path, isMemory: isMemory || folders.has(path) || MEMORY_DIR.test(path) });
      else if (isMemory || INSTRUCTIONS.test(entry.name)) files.push(path);
    }
    await pause();
  }
  return files;
}

async function mayHoldSecret(file: string): Promise<boolean> {
  if (isDirectory(file)) return false;
  const bytes = readSmall(file, LIMITS.fileBytes);
  return !bytes || (await findSecrets(decode(bytes)?.text ?? "")).length > 0;
}

/** The memory files under these directories that hold a secret, or that could not be checked for one. By every name. */
export async function secretFilesUnder(model: Model, dirs: string[]): Promise<string[]> {
  const known = [...instructionFiles(model).values(), ...model.folders.flatMap(filesOf)];
  const files = new Set(known.flatMap(({ file, realFile }) => [file, realFile]));
  for (const dir of dirs) for (const file of await memoryFilesUnder(model, dir)) files.add(file);

  const readable = [...files].filter((file) => dirs.some((dir) => isInside(dir, file)));
  const denied = await mapInSlices(readable, async (file) => {
    const real = realPath(file);
    // What a link out of these directories leads to is closed to Claude anyway, and is not ours to open.
    if (!dirs.some((dir) => isInside(dir, real))) return [file];
    if (!(await mayHoldSecret(real))) return [];
    const holders = model.folders.filter(({ path }) => isInside(path, file));
    const aliases = holders.flatMap(({ path, aliases }) => aliases.map((alias) => join(alias, relative(path, file))));
    return [file, real, ...aliases];
  });
  return [...new Set(denied.flat())];
}
