import { dirname, join } from "node:path";
import type { Proposal } from "@/lib/actions/proposal";
import { syncSummary } from "@/lib/changes/undo/synced";
import { portableName } from "@/lib/disk/backup/entry-name";
import { pastsOf } from "@/lib/disk/backup/known-versions";
import { suggestBases, syncCandidates } from "@/lib/disk/backup/sync-places";
import { rememberSynced } from "@/lib/disk/backup/synced-before";
import { workDirOf } from "@/lib/disk/client/context";
import { isDirectory, subDirs } from "@/lib/disk/files/look";
import { typedDirectory } from "@/lib/disk/lost/complete-directory";
import { startScan } from "@/lib/disk/model/read-model";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { getProject } from "@/lib/memory/lookup";
import type { Project } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";
import { bringBack, keepInSyncedFolder } from "./synced-folder";

const describe = (projects: Project[]) =>
  projects.length === 1 ? projects[0]?.name : plural(projects.length, "project");

/** `typed` may be half a path: the user is still writing it. */
export function syncOverview(workspace: Workspace, typed: string) {
  const { model } = workspace;
  const base = /^(?:~[\\/]|\/|[a-z]:[\\/])[^\0]*$/i.test(typed.trim()) ? typedDirectory(typed, model.home) : null;
  return { projects: syncCandidates(model, base), existing: base ? subDirs(base) : [], bases: suggestBases(model) };
}

/** Lists a directory in which Claude has never run, such as a fresh clone. Returns its project's id. */
export function addProject(workspace: Workspace, typed: string): string {
  const { env } = workspace;
  const dir = typedDirectory(typed, env.home);
  if (!isDirectory(dir)) throw new UserError("not-found", `${dir} is not a directory.`);
  const { root } = workDirOf(dir);
  env.projects = [...new Set([...(env.projects ?? []), root])];
  workspace.rescan();
  return getProject(workspace.model, workspace.model.projects.find((it) => it.root === root && !it.leftover)?.id ?? "")
    .id;
}

export function proposeSync(
  workspace: Workspace,
  typed: string,
  chosen: { id: string; subFolder?: string }[],
): Proposal {
  const { model } = workspace;
  const base = typedDirectory(typed, model.home);
  if (!isDirectory(dirname(base))) throw new UserError("not-found", `${dirname(base)} is not a directory.`);
  const usual = new Map(syncCandidates(model, base).map((candidate) => [candidate.id, candidate]));
  const taken = new Set<string>();
  const pasts = pastsOf(workspace.history);
  const synced = new Map<string, string>();
  const plan = workspace.plan((builder) => {
    const projects = chosen.map(({ id, subFolder = usual.get(id)?.subFolder ?? "memory" }) => {
      const refuse = (why: string) => new UserError("bad-request", `The sub-folder "${subFolder}" ${why}.`);
      if (portableName(subFolder) !== subFolder) throw refuse("is not a plain name that every system accepts");
      if (taken.has(subFolder.toLowerCase())) throw refuse("is given to two projects. Each needs its own");
      taken.add(subFolder.toLowerCase());
      const project = getProject(model, id);
      const alike = usual.get(id)?.alike ?? [];
      if (alike.includes(subFolder)) {
        builder.notice(
          `${subFolder} is taken to be ${project.name} as another machine named it. If it is another project, change the sub-folder.`,
        );
      } else if (alike.length && !isDirectory(join(base, subFolder))) {
        builder.notice(
          `${project.name} starts a new sub-folder, though no project here uses ${alike.join(" or ")}. To join one, give its name.`,
        );
      }
      keepInSyncedFolder(builder, project, join(base, subFolder), pasts);
      synced.set(project.root ?? "", join(base, subFolder));
      return project;
    });
    return syncSummary(describe(projects) ?? "");
  });
  return { plan, confirm: true, afterApply: () => rememberSynced(workspace.state, synced) };
}

export function proposeUnsync(workspace: Workspace, ids: string[], keepCopy: boolean): Proposal {
  const { model, env } = workspace;
  const projects = [...new Set(ids)].map((id) => getProject(model, id));
  const scan = startScan(env, workspace.state, model);
  const plan = workspace.plan((builder) => {
    for (const project of projects) bringBack(builder, scan, project, { keepCopy });
    return `Bring the memory of ${describe(projects)} back from its synced folder`;
  });
  const afterApply = () => {
    rememberSynced(workspace.state, new Map(projects.map(({ root }) => [root ?? "", null])));
    workspace.rescan();
  };
  return { plan, confirm: true, afterApply };
}
