import { basename, join } from "node:path";
import { defaultMemoryDir } from "@/lib/disk/client/settings";
import { listDir, lstatOf, realPath } from "@/lib/disk/files/look";
import { folderSource } from "@/lib/disk/model/folder-source";
import { readFolder } from "@/lib/disk/model/read-folder";
import { filesOf, findProject } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME, type Model } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";

/** The folders that a path names: a memory folder, its slug's directory, or a project's path, present or past. */
export function findSources(model: Model, path: string): Folder[] {
  const folders = model.folders.filter(({ exists }) => exists);
  const at = (dirs: string[]) => folders.filter((folder) => dirs.map(realPath).includes(folder.path));
  const keyedOn = (root: string) => [
    ...at(model.configDirs.map((config) => defaultMemoryDir(config.path, root))),
    ...folders.filter(({ kind, projectId }) => kind !== "agent" && findProject(model, projectId)?.path === root),
  ];
  const asSlugDir = at([join(path, "memory")]).filter(({ kind }) => kind === "project");
  // The old path may by now be a link to the new one, so it is tried as written first.
  const found = [at([path]), keyedOn(path), keyedOn(realPath(path)), asSlugDir].find(({ length }) => length);
  if (found) return [...new Set(found)];

  // Every file in the folder moves, so a project that happens to hold a MEMORY.md must not pass for one.
  const names = listDir(path).flatMap((entry) => (entry.isFile() && !entry.name.startsWith(".") ? [entry.name] : []));
  const signs = [basename(path) === "memory", names.includes(INDEX_NAME), names.every((name) => isMarkdownPath(name))];
  const isMemory = signs.filter(Boolean).length >= 2 && !lstatOf(join(path, ".git"));
  const folder = isMemory ? readFolder(folderSource(path, "custom")) : null;
  return folder && filesOf(folder).some(({ file }) => file.endsWith(".md")) ? [folder] : [];
}
