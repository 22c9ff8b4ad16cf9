import { basename, dirname, join } from "node:path";
import type { OnProgress } from "@/lib/disk/apply/apply";
import { lstatOf, realPath, statOf } from "@/lib/disk/files/look";
import { readContent } from "@/lib/disk/files/read-file";
import { inTurns, slicePause } from "@/lib/disk/in-slices";
import { folderSource } from "@/lib/disk/model/folder-source";
import { readFolder } from "@/lib/disk/model/read-folder";
import { readReviewMarks } from "@/lib/disk/state/review-marks";
import { describeSilence, silentMounts } from "@/lib/disk/system/mounts";
import { possibleSlugs } from "@/lib/disk/system/system";
import type { Workspace } from "@/lib/disk/workspace";
import { messageOf } from "@/lib/memory/errors";
import { findProject, getFolder } from "@/lib/memory/lookup";
import type { ConfigDir, Folder, Model } from "@/lib/memory/model";
import { mapInSteps } from "@/lib/memory/util/steps";
import { isClientFile, withAttachments } from "./all-files";
import { claimName, portableName } from "./entry-name";
import { FORMAT, FORMAT_VERSION, isCarriable, LATEST_MTIME, type Role } from "./manifest";
import type { Backup, BackupFile, BackupFolder } from "./read-backup";

interface Source extends Omit<BackupFolder, "files"> {
  files: { path: string; file: string }[];
}

/** Reads everything that a backup holds, or only these folders. What cannot be taken is named in `warnings`. */
export async function collectBackup(workspace: Workspace, folderIds?: string[], onProgress?: OnProgress) {
  const { model, state } = workspace;
  const warnings: string[] = [];
  const chosen = folderIds?.map((id) => getFolder(model, id)) ?? model.folders;
  const sources = [
    ...(await inTurns(mapInSteps(chosen, (folder) => memoryIn(model, folder, warnings)))),
    ...(folderIds ? [] : model.configDirs).map((config) => instructionsIn(config, warnings)),
  ];

  const total = sources.reduce((sum, { files }) => sum + files.length, 0);
  const folders = [] as BackupFolder[];
  const taken = new Set<string>();
  const pause = slicePause();
  let done = 0;
  for (const source of sources) {
    const files: BackupFile[] = [];
    for (const { path, file } of source.files) {
      try {
        files.push(readForBackup(path, file));
      } catch (error) {
        warnings.push(`${messageOf(error)} It is not in the backup.`);
      }
      onProgress?.(++done, total);
      await pause();
    }
    if (files.length) folders.push({ ...source, dir: claimName(taken, source.dir), files });
  }
  warnings.push(...silentMounts().map(describeSilence));
  const about = { format: FORMAT, version: FORMAT_VERSION, createdAt: new Date().toISOString() } as const;
  return { ...about, home: model.home, folders, reviewMarks: readReviewMarks(state), warnings } satisfies Backup;
}

function readForBackup(path: string, file: string): BackupFile {
  if (!isCarriable(path)) throw new Error(`${file} has a name that not every system can unpack safely.`);
  const content = readContent(file);
  if (!content || !statOf(file)?.isFile()) throw new Error(`${file} leads to no file.`);
  const mtimeMs = Math.min(Math.max(content.mtimeMs, 0), LATEST_MTIME);
  return {
    path,
    bytes: content.bytes,
    sha256: content.version,
    mtimeMs,
    private: !(content.mode & 0o077) || undefined,
  };
}

function memoryIn(model: Model, folder: Folder, warnings: string[]): Source {
  const { files, problems } = withAttachments(folder);
  warnings.push(...problems.map((problem) => `${folder.path}: ${problem}`));
  const taken = files.filter(({ file, realFile, untrustedTarget }) => {
    const why = untrustedTarget
      ? `a repository links it to ${untrustedTarget}, and you have not trusted that`
      : isClientFile(model, folder, realFile) && "credentials, settings and transcripts never are";
    if (why) warnings.push(`${file} is not in the backup: ${why}.`);
    return !why;
  });
  const dir = `${folder.agent ? "agents" : "memory"}/${portableName(folder.name)}`;
  const others = folder.alsoUsedBy.flatMap((id) => findProject(model, id)?.path ?? []);
  const { path, configDir } = folder;
  return {
    dir,
    path,
    configDir,
    role: roleOf(model, folder),
    ...(others.length && { alsoUsedBy: others }),
    files: taken,
  };
}

function roleOf(model: Model, folder: Folder): Role {
  if (folder.agent) {
    const { name, scope, workDir } = folder.agent;
    const agent = plainName(name);
    return scope === "user" || !workDir
      ? { kind: "user-agent", agent }
      : { kind: "agent", agent, scope, project: workDir };
  }
  const project = findProject(model, folder.projectId);
  if (!project) return { kind: "folder" };
  const slug = basename(
    project.slugDirs.find((dir) => folder.aliases.includes(join(dir, "memory"))) ?? dirname(folder.path),
  );
  const isLoaded = !project.leftover && project.loadsFolderId === folder.id;
  const isWaiting = !project.root && project.path !== null && possibleSlugs(project.path).includes(slug);
  return project.path && (isLoaded || isWaiting)
    ? { kind: "project", project: project.path }
    : { kind: "slug", slug: plainName(slug) };
}

const plainName = (name: string) => (isCarriable(name) && !name.includes(":") ? name : portableName(name));

function instructionsIn({ path, instructions }: ConfigDir, warnings: string[]): Source {
  // The model knows only the rules that load at the start; those with `paths` count too.
  const rules = withAttachments(readFolder(folderSource(join(path, "rules"), "custom")));
  warnings.push(...rules.problems);
  const files = [
    ...(lstatOf(join(path, "CLAUDE.md")) ? [{ path: "CLAUDE.md", file: join(path, "CLAUDE.md") }] : []),
    ...rules.files.filter((rule) => rule.path.endsWith(".md")).map((rule) => ({ ...rule, path: `rules/${rule.path}` })),
  ].filter(({ file }) => {
    const isAllowed = !/\.jsonl?$/i.test(realPath(file));
    if (!isAllowed) warnings.push(`${file} is not in the backup: it is a link to ${realPath(file)}.`);
    return isAllowed;
  });
  const held = new Set(files.map(({ file }) => realPath(file)));
  for (const { file, realFile, importedBy } of instructions) {
    if (importedBy && !held.has(realFile)) warnings.push(`${file}, which ${importedBy} imports, is not in the backup.`);
  }
  const dir = `instructions/${portableName(basename(path))}`;
  return { dir, path, configDir: path, role: { kind: "instructions" }, files };
}
