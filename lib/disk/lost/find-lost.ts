import { join } from "node:path";
import { listDir, selfAndParents, statOf } from "@/lib/disk/files/look";
import { startScan } from "@/lib/disk/model/read-model";
import { clientSlug } from "@/lib/disk/system/system";
import type { Workspace } from "@/lib/disk/workspace";
import { filesOf, findProject } from "@/lib/memory/lookup";
import type { Folder, Model, Project } from "@/lib/memory/model";
import { DAY_MS, dayOf } from "@/lib/memory/text/dates";
import { memoize } from "@/lib/memory/util/memoize";
import { type Diagnosis, diagnose, liveProjects } from "./causes";
import { contentsOf, linksTo } from "./contents";
import { ignoredFolders } from "./ignored";
import { otherUse } from "./other-uses";
import { latelyRestored } from "./restored";

export interface LostFolder extends Diagnosis {
  folderId: string;
  /** The path that it was the memory of, as far as that is known. */
  origin: string;
  fileCount: number;
  bytes: number;
  /** Why it may still be in use. Such a folder is never part of a bulk action. */
  doubt: string | null;
  /** Reached through a link, so that deleting it removes only the link. */
  linked: boolean;
  ignored: boolean;
}

const RECENT_MS = 7 * DAY_MS;
/** A conversation that is open while its directory goes still writes its last lines. */
const GRACE_MS = 60_000;

const sizeOf = memoize((folder: Folder) => {
  const { files } = contentsOf(folder);
  return { fileCount: files.length, bytes: files.reduce((sum, { size }) => sum + size, 0) };
});

/** Every folder that holds memory which Claude no longer loads. */
export function findLost({ env, state, model }: Pick<Workspace, "env" | "state" | "model">): LostFolder[] {
  const scan = startScan(env, state, model);
  const ignored = ignoredFolders(state);
  const restored = latelyRestored(state);
  return model.folders.flatMap((folder): LostFolder[] => {
    const holdsSomething = folder.notes.length || folder.index?.size || folder.problems.length;
    const diagnosis = holdsSomething && folder.trusted && diagnose(scan, model, folder);
    if (!diagnosis) return [];
    const project = findProject(model, folder.projectId);
    const linked = linksTo(folder).length > 0;
    const origin = folder.agent ? folder.path : (project?.displayPath ?? folder.path);
    const doubt =
      awaiting(folder, restored.get(folder.path)) ??
      otherUse(scan, model, folder, diagnosis) ??
      doubtAbout(folder, project, diagnosis, linked);
    return [
      {
        ...diagnosis,
        ...sizeOf(folder),
        folderId: folder.id,
        origin,
        doubt,
        linked,
        ignored: ignored.has(folder.path),
      },
    ];
  });
}

const awaiting = ({ agent }: Folder, restoredMs: number | undefined) =>
  restoredMs === undefined
    ? null
    : `It was restored from a backup on ${dayOf(restoredMs)}, so its ${agent ? "agent" : "project"} may just not be on this machine yet.`;

function doubtAbout(folder: Folder, project: Project | undefined, { cause }: Diagnosis, linked: boolean) {
  if (folder.problems.length) return folder.problems.join(" ");
  if (linked) return `A link leads to it at ${folder.path}, so another machine or user may be using it.`;
  if (folder.kind === "redirected") return "It is synced, so another machine may be using it.";
  if (cause === "twin" && !project?.leftover) {
    return "Which spelling Claude uses depends on its version and on how it is started, so it may still load this.";
  }
  if (project?.status === "unknown") return "Its project cannot be checked from here, and may still exist.";

  const isGone = project?.status === "missing";
  const transcripts = (isGone ? project.slugDirs : []).flatMap((dir) =>
    listDir(dir).flatMap(({ name }) => (name.endsWith(".jsonl") ? [statOf(join(dir, name)) ?? { mtimeMs: 0 }] : [])),
  );
  const lastWrite = [...filesOf(folder), ...transcripts].reduce((last, { mtimeMs }) => Math.max(last, mtimeMs), 0);
  // A directory's time changes when something leaves it, so the project went no later than that.
  const markers = isGone
    ? selfAndParents(project.displayPath)
    : cause === "shadowed"
      ? [project?.settings.redirect?.file ?? ""]
      : [];
  const strandedBy = markers.map(statOf).find(Boolean)?.mtimeMs ?? 0;
  if (lastWrite < Math.max(strandedBy + GRACE_MS, Date.now() - RECENT_MS)) return null;
  return strandedBy
    ? "It was written to after Claude stopped loading it here, so a container or another machine may be using it."
    : "It was written to in the last 7 days, so something may still be using it.";
}

/** Live projects whose paths give one slug, and which therefore read and write one folder. */
export function sharedSlugs(model: Model): { folderId: string; roots: string[] }[] {
  const groups = new Map<string, { folderId: string; roots: string[] }>();
  for (const { root, loadsFolderId, settings } of liveProjects(model)) {
    if (!loadsFolderId || settings.redirect || settings.disabledBy) continue;
    const key = `${loadsFolderId} ${clientSlug(root)}`;
    groups.set(key, { folderId: loadsFolderId, roots: [...(groups.get(key)?.roots ?? []), root] });
  }
  return [...groups.values()].filter(({ roots }) => roots.length > 1);
}
