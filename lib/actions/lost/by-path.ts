// Moving and sharing memory, where the user names both sides by their paths.

import { join } from "node:path";
import { findSources } from "@/lib/actions/lost/find-source";
import { newHomeFor, placeToShare } from "@/lib/actions/lost/new-home";
import { reconnect } from "@/lib/actions/lost/reconnect";
import { endSharing, linksToEnd, moveSharer, rememberSharer, share, staysShared } from "@/lib/actions/lost/share";
import type { Proposal } from "@/lib/actions/proposal";
import type { MergeReport } from "@/lib/changes/merge/merge";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { workDirOf } from "@/lib/disk/client/context";
import { defaultMemoryDir, readSettings } from "@/lib/disk/client/settings";
import { isDirectory, lstatOf, realPath, statOf } from "@/lib/disk/files/look";
import { startScan } from "@/lib/disk/model/read-model";
import { checkoutRoot } from "@/lib/disk/repository";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { findFolder, findProject } from "@/lib/memory/lookup";
import { isInside } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

const noMemoryAt = (path: string) =>
  new UserError(
    "not-found",
    `${path} is neither a memory folder nor the path of a project that has one. "memory-dashboard list" shows them all.`,
  );

function tellClashes(plan: PlanBuilder, merge: MergeReport | null): void {
  for (const { path, to, outcome } of merge?.files ?? []) {
    if (outcome === "both") plan.notice(`A different ${path} is already there, so this one is kept as ${to}.`);
  }
}

export function planShare(workspace: Workspace, from: string, to: string): Proposal {
  const { model } = workspace;
  const sources = findSources(model, from);
  const project = model.projects.find(({ root, leftover }) => root === realPath(from) && !leftover);
  // A project may share a memory that it has yet to start.
  const source =
    sources.find(({ id }) => model.projects.some((it) => it.loadsFolderId === id)) ??
    sources[0] ??
    findFolder(model, project?.loadsFolderId ?? null);
  if (!source) throw noMemoryAt(from);
  const destination = newHomeFor(workspace, source, placeToShare(to, model.home));
  const plan = workspace.plan((builder) => {
    tellClashes(builder, share(builder, source, destination));
    return `Share the memory of ${from} with ${to}`;
  });
  return { plan, afterApply: () => rememberSharer(workspace, destination) };
}

export function planUnshare(workspace: Workspace, from: string, to: string): Proposal {
  const { model } = workspace;
  const others = findSources(model, to);
  const folder = findSources(model, from).find((source) => others.includes(source));
  if (!folder) throw new UserError("not-found", `${from} and ${to} do not share a memory.`);
  const linkOf = (dir: string) => {
    const { root } = placeToShare(dir, model.home);
    return linksToEnd(model, folder).find((link) => link === defaultMemoryDir(folder.configDir ?? "", root));
  };
  const link = linkOf(to) ?? linkOf(from);
  const plan = workspace.plan((builder) => {
    endSharing(builder, folder, link ? [link] : []);
    return `Stop sharing the memory of ${from} with ${to}`;
  });
  return { plan };
}

export function planMove(workspace: Workspace, from: string, to: string): Proposal {
  const { env, model } = workspace;
  const isAhead = !isDirectory(to);
  // A repository that is about to be renamed will be its own root, whatever lies above it.
  const isRoot = isAhead && statOf(join(from, ".git"))?.isDirectory();
  const place = isRoot ? { dir: realPath(to), root: realPath(to) } : workDirOf(to);

  const plan = workspace.plan((plan) => {
    if (isAhead) plan.notice(`${to} does not exist yet. Claude will load this memory once it does.`);
    const around = isRoot && checkoutRoot(place.dir);
    if (around)
      plan.notice(
        `That holds only if it keeps its own .git. Without one it belongs to ${around}: move the memory there.`,
      );
    const sources = findSources(model, from);
    if (!sources.length) {
      const { redirect } = readSettings(startScan(env, workspace.state, model), model.configDirs[0]?.path ?? "", place);
      const cameAlong = redirect && !lstatOf(from) && isInside(place.root, redirect.file);
      if (!cameAlong) throw noMemoryAt(from);
      plan.notice(`No memory is keyed on ${from}, and ${redirect.file} names the folder, so nothing moves.`);
    }
    for (const source of sources) {
      const setting = findProject(model, source.projectId)?.settings.redirect?.file;
      if (isAhead && source.kind === "redirected" && setting && isInside(realPath(from), setting)) {
        plan.notice(`${setting} names the memory folder and moves with the directory, so nothing else has to.`);
        continue;
      }
      const destination = newHomeFor(workspace, source, place);
      const isRename = isAhead || !lstatOf(from);
      if (isRename && staysShared(model, source, realPath(from), destination)) {
        tellClashes(plan, moveSharer(plan, source, realPath(from), destination));
        continue;
      }
      const { merge, oldPath } = reconnect(plan, source, destination);
      tellClashes(plan, merge);
      if (oldPath) plan.notice(`${oldPath.path} is still named in ${plural(oldPath.files, "file")}.`);
    }
    return `Move the memory of ${from} to ${to}`;
  });
  return { plan };
}
