// Where each folder of a backup belongs on this machine. The manifest is a stranger's word: it supplies a role and a
// project path, and the place is always a memory folder or an instruction file that follows from those.
import { basename, join } from "node:path";
import { isHere } from "@/lib/disk/backup/mappings";
import type { BackupFolder } from "@/lib/disk/backup/read-backup";
import { agentMemoryRoot } from "@/lib/disk/client/agents";
import { projectFolderSource, workDirOf } from "@/lib/disk/client/context";
import { defaultMemoryDir, readSettings } from "@/lib/disk/client/settings";
import { realPath } from "@/lib/disk/files/look";
import { folderSource, repositoryTrust } from "@/lib/disk/model/folder-source";
import type { Scan } from "@/lib/disk/model/scan";
import { checkoutRoot } from "@/lib/disk/repository";
import { dashed } from "@/lib/memory/client/slug";
import type { FolderSource, Model } from "@/lib/memory/model";
import { type Mapping, mapPath, mapSlug } from "@/lib/memory/path-map";
import { baseName, isInside } from "@/lib/memory/paths";

export interface RestoreTarget {
  /** Null when the folder cannot be restored here. For instructions, the config directory. */
  source: FolderSource | null;
  /** Why it is not restored, or why Claude will not load it yet. */
  remark: string | null;
}

export function destinationOf(folder: BackupFolder, model: Model, scan: Scan, mappings: Mapping[]): RestoreTarget {
  const { role } = folder;
  const configDir = configDirFor(folder, model, mappings);
  const own = (dir: string, kind: FolderSource["kind"], remark: string | null = null): RestoreTarget => ({
    source: folderSource(dir, kind, { configDir, name: baseName(folder.dir) }),
    remark,
  });
  const inProjects = (slug: string) => join(configDir, "projects", slug, "memory");

  if (role.kind === "instructions") return own(configDir, "custom");
  if (role.kind === "user-agent") return own(join(agentMemoryRoot("user", configDir, ""), role.agent), "agent");
  if (role.kind === "slug") return own(inProjects(mapSlug(mappings, role.slug)), "project");
  if (role.kind === "folder") {
    const path = mapPath(mappings, folder.path);
    const known = model.folders.find((here) => here.trusted && [here.path, ...here.aliases].includes(path));
    if (known) return { source: known, remark: null };
    if (folder.configDir && path === join(mapPath(mappings, folder.configDir), "memory")) {
      return own(join(configDir, "memory"), "custom");
    }
    const remark = `${path} is not a memory folder here, so its files wait in Lost and found. To put them there instead, add that folder first (--folder).`;
    return own(inProjects(`restored-${dashed(baseName(folder.dir)).slice(0, 100)}`), "project", remark);
  }

  const dir = mapPath(mappings, role.project);
  const place = isHere(dir) ? workDirOf(dir) : null;
  if (role.kind === "project") {
    if (!place) {
      const remark = `${dir} is not on this machine. Claude loads this memory once the project is there.`;
      return own(defaultMemoryDir(configDir, dir), "project", remark);
    }
    const source = projectFolderSource(scan, configDir, place, readSettings(scan, configDir, place));
    return ifTrusted({ ...source, name: baseName(place.root) });
  }

  const isProject =
    place &&
    (checkoutRoot(place.dir) ||
      model.projects.some(({ root }) => root === place.root) ||
      mappings.some(({ to }) => isInside(to, dir)));
  if (!isProject) {
    const remark = `Not restored: it belongs inside ${dir}, which is not a project on this machine. Clone or map that project, then restore again.`;
    return { source: null, remark };
  }
  const agentDir = join(agentMemoryRoot(role.scope, configDir, place.dir), role.agent);
  return ifTrusted(
    folderSource(agentDir, "agent", { configDir, ...repositoryTrust(scan, configDir, place, agentDir) }),
  );
}

/** The projects that shared this folder and will not load it from `to`: the setting that joined them is not restored. */
export function projectsLeftWithout(
  folder: BackupFolder,
  to: FolderSource,
  model: Model,
  scan: Scan,
  mappings: Mapping[],
) {
  const placeFor = (project: string) =>
    destinationOf({ ...folder, role: { kind: "project", project } }, model, scan, mappings);
  return (folder.alsoUsedBy ?? [])
    .filter((project) => placeFor(project).source?.id !== to.id)
    .map((project) => mapPath(mappings, project));
}

const ifTrusted = (source: FolderSource): RestoreTarget =>
  source.trusted
    ? { source, remark: null }
    : { source: null, remark: `Not restored: its repository points to ${source.path}, which you have not trusted.` };

/** One of this machine's own config directories: the same one, else one of that name, else the first. */
function configDirFor({ configDir }: BackupFolder, model: Model, mappings: Mapping[]): string {
  const here = model.configDirs.map(({ path }) => path);
  const wanted = configDir ? mapPath(mappings, configDir) : "";
  const same = here.find((path) => path === wanted || realPath(path) === wanted);
  return same ?? here.find((path) => basename(path) === baseName(wanted)) ?? here[0] ?? join(model.home, ".claude");
}
