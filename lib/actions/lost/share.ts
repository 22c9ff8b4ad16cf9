// Two paths share one memory when the `memory` of one is a link to the other's. The link is relative, so it holds
// wherever the config directory is mounted.
import { readlinkSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { type ClashChoice, type MergeReport, mergeInto } from "@/lib/changes/merge/merge";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { ownPath } from "@/lib/disk/apply/targets";
import { defaultMemoryDir } from "@/lib/disk/client/settings";
import { rememberPath } from "@/lib/disk/discovery/find-projects";
import { isDirectory, lstatOf, realPath } from "@/lib/disk/files/look";
import { type Contents, linksTo } from "@/lib/disk/lost/contents";
import { clientSlug, isWindows } from "@/lib/disk/system/system";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, Model } from "@/lib/memory/model";
import { isInside, withTilde } from "@/lib/memory/paths";
import { type NewHome, refuseOverlap } from "./new-home";
import { arrivalsIn, carryDirs, contentsToTake, filesToCarry, removeFiles, removeLink } from "./take-out";

/** Merges the destination's notes into `source`, and leaves a link in their place. Null when it had none. */
export function share(
  plan: PlanBuilder,
  source: Folder,
  destination: NewHome,
  choices?: Record<string, ClashChoice>,
): MergeReport | null {
  const { folder: target, dir } = destination;
  if (target.id === source.id) {
    plan.notice(`Claude already loads ${source.path} in ${dir}.`);
    return null;
  }
  refuseUnlinkable(source, destination);
  for (const notice of destination.notices) plan.notice(notice);

  const merge = target.exists ? emptyInto(plan, target, source, choices) : null;
  // Claude Code cannot make its folder through a link that leads nowhere.
  if (!source.exists) plan.ensureDir(source.path, 0o755);
  plan.allow(target.path);
  plan.linkFolder(target.path, source.path);

  plan.notice(`${target.path} becomes a link to ${source.path}, so both paths load one memory.`);
  const setting = JSON.stringify(withTilde(source.path, plan.model.home).split(sep).join("/"));
  plan.notice(
    `In ${dir}, Claude Code will ask before it opens or saves a note through the link. To spare that, put "autoMemoryDirectory": ${setting} in .claude/settings.local.json there, spelled as that side sees the folder.`,
  );
  plan.notice(`"claude project purge" in either project can empty it for both.`);
  if (!isDirectory(dir))
    plan.notice(`${dir} is not on this machine. It must be the path that Claude sees where it runs.`);
  const configDir = realPath(target.configDir ?? "");
  if (isWindows()) {
    plan.notice(
      "On Windows the link is a junction, which holds a full path. It cannot follow a mount into a container.",
    );
  } else if (!isInside(configDir, source.path)) {
    plan.notice(`${source.path} lies outside ${configDir}, so a container that mounts only that will not reach it.`);
  }
  return merge;
}

/** Call it once the link is made, so that a path which is not on this machine is listed as it was given. */
export function rememberSharer(workspace: Workspace, { folder, dir }: NewHome): void {
  const [link] = folder.aliases;
  if (!link || isDirectory(dir) || !isNamedAfter(dirname(link), dir)) return;
  rememberPath(workspace.state, dirname(link), dir);
  workspace.rescan();
}

const isNamedAfter = (slugDir: string, path: string) => basename(slugDir) === clientSlug(path);

function refuseUnlinkable(source: Folder, { folder: target, dir }: NewHome): void {
  const refuse = (why: string) => new UserError("bad-request", `${dir} cannot share ${source.path}: ${why}.`);
  if (source.agent) throw refuse("that is an agent's memory. For one that every project shares, set memory: user");
  if (source.problems.length) throw refuse(source.problems.join(" ").replace(/\.$/, ""));
  if (target.kind === "redirected") {
    throw refuse(`autoMemoryDirectory names ${target.path} there. Point that setting at this folder, or take it out`);
  }
  if (linksTo(target).length) throw refuse(`its memory is already a link to ${target.path}. End that sharing first`);
  refuseOverlap(source, target);
}

function emptyInto(plan: PlanBuilder, folder: Folder, into: Folder, choices?: Record<string, ClashChoice>) {
  const contents = wholeContents(plan, folder);
  const merge = mergeInto(plan, into, filesToCarry(plan, folder, contents), { choices });
  carryDirs(plan, folder, contents.dirs, into.path);
  removeFiles(plan, folder, contents, arrivalsIn(into, merge));
  const kept = contents.files.find(({ path }) => plan.exists(join(folder.path, path)));
  if (kept) throw inTheWay(folder, kept.path, "another memory folder links to it");
  return merge;
}

const inTheWay = (folder: Folder, path: string, why: string) =>
  new UserError("forbidden", `${join(folder.path, path)} cannot be taken along: ${why}. Move it out first.`);

/** A folder makes way for a link only if nothing has to stay in it. */
function wholeContents(plan: PlanBuilder, folder: Folder): Contents {
  const contents = contentsToTake(plan, folder);
  const [staying] = contents.staying;
  if (staying) throw inTheWay(folder, staying.path, staying.why);
  return contents;
}

/** The links by which other projects reach a folder. None when only one path leads to it. */
function sharingLinks(folder: Folder): string[] {
  if (folder.aliases.length < 2 || !folder.configDir || folder.agent) return [];
  const projects = join(folder.configDir, "projects");
  return linksTo(folder).flatMap(({ alias, isOwnLink }) => (isOwnLink && isInside(projects, alias) ? [alias] : []));
}

/**
 * The links that ending the sharing replaces. Where the folder lies elsewhere, as among dotfiles, and every project
 * reaches it through a link, the oldest link stays: it is how the user keeps that project's memory.
 */
export function linksToEnd(model: Model, folder: Folder): string[] {
  const links = sharingLinks(folder);
  const isElsewhere = !isInside(realPath(join(folder.configDir ?? "", "projects")), folder.path);
  const hasLink = (id: string | null) => links.some((link) => findProject(model, id)?.slugDirs.includes(dirname(link)));
  if (!isElsewhere || ![folder.projectId, ...folder.alsoUsedBy].every(hasLink)) return links;
  const madeAt = (link: string) => lstatOf(link)?.mtimeMs ?? 0;
  return links.toSorted((a, b) => madeAt(a) - madeAt(b)).slice(1);
}

/** Whether a project that is renamed from `from` leaves others behind on this folder, and can join them by a link. */
export function staysShared(model: Model, source: Folder, from: string, { folder: target }: NewHome): boolean {
  const others = [source.projectId, ...source.alsoUsedBy].filter((id) => findProject(model, id)?.path !== from);
  const canLink = target.kind === "project" && target.id !== source.id && !linksTo(target).length;
  return canLink && others.length > 0 && sharingLinks(source).length > 0;
}

/** Gives a renamed project a link at its new path, in place of any that it had at the old one. */
export function moveSharer(plan: PlanBuilder, source: Folder, from: string, destination: NewHome): MergeReport | null {
  plan.notice(`${from} shares its memory with another path, so ${destination.dir} goes on sharing it.`);
  const merge = share(plan, source, destination);
  const links = sharingLinks(source);
  const old = defaultMemoryDir(source.configDir ?? "", from);
  const isNeeded = links.some((link) => resolve(dirname(ownPath(link)), readlinkSync(link)) === ownPath(old));
  if (links.includes(old) && !isNeeded) removeLink(plan, old, destination.folder.path);
  return merge;
}

/** Replaces each of these links with a copy of the folder. */
export function endSharing(plan: PlanBuilder, folder: Folder, links: string[]): void {
  if (!links.length) throw new UserError("bad-request", `${folder.path} is not shared through a link.`);
  const contents = contentsToTake(plan, folder);
  const files = filesToCarry(plan, folder, contents);
  for (const link of links.map(ownPath)) {
    plan.allow(link);
    plan.unlinkFolder(link);
    for (const { path, ...write } of files) plan.put(join(link, path), write);
    carryDirs(plan, folder, contents.dirs, link, { isNew: true });
  }
  for (const { slugDirs, settings, name } of plan.model.projects) {
    if (settings.redirect && links.some((link) => slugDirs.includes(dirname(link)))) {
      plan.notice(
        `${name} will load its copy only once you take autoMemoryDirectory out of ${settings.redirect.file}.`,
      );
    }
  }
  plan.notice("Each path keeps a copy of every note. What Claude learns in one no longer reaches the other.");
}

/** Each folder that is shared through a link, with the paths that load it. */
export function sharedFolders(model: Model): { folderId: string; paths: string[] }[] {
  return model.folders
    .filter((folder) => folder.alsoUsedBy.length && sharingLinks(folder).length)
    .map(({ id, projectId, alsoUsedBy }) => ({
      folderId: id,
      paths: [projectId, ...alsoUsedBy].flatMap((user) => findProject(model, user)?.displayPath ?? []),
    }));
}
