import { dirname, join, relative } from "node:path";
import type { IncomingFile, MergeReport } from "@/lib/changes/merge/merge";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { ownPath } from "@/lib/disk/apply/targets";
import { listDir, statOf } from "@/lib/disk/files/look";
import { type Contents, contentsOf, linksTo } from "@/lib/disk/lost/contents";
import { importFrom } from "@/lib/disk/lost/other-uses";
import { messageOf, UserError } from "@/lib/memory/errors";
import { filesOf } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

/** A folder's contents for a plan, which is told of whatever must stay behind. */
export function contentsToTake(plan: PlanBuilder, folder: Folder): Contents {
  const [problem] = folder.problems;
  if (problem) throw new UserError(folder.trusted ? "unreadable" : "forbidden", `${folder.path}: ${problem}`);
  const { files, dirs, staying } = contentsOf(folder);
  const readable = files.filter(({ path }) => {
    try {
      plan.content(join(folder.path, path));
      return true;
    } catch (error) {
      // "Could not read FILE: permission denied."
      staying.push({ path, why: messageOf(error).replace(/^.*: |\.$/g, "") });
      return false;
    }
  });
  for (const { path, why } of staying.slice(0, 5)) plan.notice(`${join(folder.path, path)} stays where it is: ${why}.`);
  if (staying.length > 5) plan.notice(`${plural(staying.length - 5, "more file")} will stay in ${folder.path}.`);
  return { files: readable, dirs, staying };
}

export function filesToCarry(plan: PlanBuilder, folder: Folder, { files }: Contents): IncomingFile[] {
  return files.flatMap(({ path }): IncomingFile[] => {
    const content = plan.content(join(folder.path, path));
    if (!content) return [];
    // A link to a neighbour would lead nowhere once the neighbour has moved.
    const link = content.link && !isInside(folder.path, content.link) ? content.link : undefined;
    return [{ ...content, mtimeMs: Number(content.mtimeMs), path, link }];
  });
}

const isPrivate = (mode: number) => (mode & 0o077) === 0;

/** Gives `to` the folder's directories with their modes. One that already holds something keeps its own mode. */
export function carryDirs(plan: PlanBuilder, folder: Folder, dirs: string[], to: string, { isNew = false } = {}): void {
  for (const dir of dirs.filter((own) => isInside(folder.path, own))) {
    const twin = join(to, relative(folder.path, dir));
    const mode = statOf(dir)?.mode;
    const existing = isNew ? undefined : statOf(twin);
    if (mode === undefined || existing?.isDirectory() === false) continue;
    if (!existing) plan.ensureDir(twin, mode & 0o7777);
    else if (!isPrivate(mode) || isPrivate(existing.mode)) continue;
    else if (!listDir(twin).length) plan.ensureDir(twin, mode & 0o7777);
    else plan.notice(`Only you can open ${dir}, but others can open ${twin}.`);
  }
}

/** Where each merged file lives on, by its old path. */
export function arrivalsIn(target: Folder, { files }: MergeReport): Map<string, string> {
  const kept = [{ path: INDEX_NAME, to: INDEX_NAME }, ...files.filter(({ outcome }) => outcome !== "existing")];
  return new Map(kept.map(({ path, to }) => [path, join(target.path, to)]));
}

/** Removes a folder's files, but none that another folder links to. `movedTo` gives the place where one lives on. */
export function removeFiles(
  plan: PlanBuilder,
  folder: Folder,
  { files, dirs }: Contents,
  movedTo = new Map<string, string>(),
) {
  const needed = plan.model.folders
    .filter(({ id }) => id !== folder.id)
    .flatMap(filesOf)
    .flatMap(({ realFile }) => (isInside(folder.path, realFile) ? [realFile] : []));
  const kept = new Set(needed);
  plan.allow(folder.path);
  for (const { path } of files) {
    const file = join(folder.path, path);
    if (kept.has(file)) plan.notice(`${file} stays where it is: another memory folder links to it.`);
    else plan.remove(file, movedTo.get(path));
  }
  // The slug's directory goes too only if nothing, such as a transcript, is left in it.
  for (const dir of [...dirs, ...(folder.kind === "project" ? [dirname(folder.path)] : [])]) plan.pruneIfEmpty(dir);
}

/** Call it for a folder that is about to be emptied. */
export function warnOfImport(plan: PlanBuilder, folder: Folder): void {
  const imported = importFrom(plan.model, folder);
  if (imported) plan.notice(`${imported.importedBy} imports ${imported.file}, which will no longer be there.`);
}

export function removeLink(plan: PlanBuilder, link: string, movedTo?: string): void {
  plan.allow(ownPath(link));
  plan.remove(link, movedTo);
  plan.pruneIfEmpty(dirname(link));
}

/** Puts folders in the trash. Of a folder that is reached through a link, only the link goes. */
export function deleteFolders(plan: PlanBuilder, folders: Folder[]): string {
  for (const folder of folders) {
    const links = linksTo(folder);
    const indirect = links.find(({ isOwnLink }) => !isOwnLink);
    if (indirect) {
      const message = `${dirname(indirect.alias)} is a link, so this may be the only copy of a shared folder. Ignore it instead.`;
      throw new UserError("forbidden", message);
    }
    for (const { alias } of links) removeLink(plan, alias);
    if (links.length) plan.notice(`Only the link is removed. The notes stay in ${folder.path}.`);
    else {
      warnOfImport(plan, folder);
      removeFiles(plan, folder, contentsToTake(plan, folder));
    }
  }
  return folders.length === 1
    ? `Delete the memory of ${folders[0]?.name}`
    : `Delete ${plural(folders.length, "memory folder")}`;
}
