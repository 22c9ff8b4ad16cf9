import { heldIn } from "@/lib/changes/merge/files";
import { type ClashChoice, type MergeReport, mergeIntoInSteps } from "@/lib/changes/merge/merge";
import { type PathChange, replacePaths } from "@/lib/changes/merge/replace-paths";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { lstatOf } from "@/lib/disk/files/look";
import { linksTo } from "@/lib/disk/lost/contents";
import { filesOf, findProject } from "@/lib/memory/lookup";
import type { Folder } from "@/lib/memory/model";
import { isInside, withTilde } from "@/lib/memory/paths";
import { atOnce, mapInSteps, type Steps } from "@/lib/memory/util/steps";
import { type NewHome, refuseOverlap } from "./new-home";
import { arrivalsIn, carryDirs, contentsToTake, filesToCarry, removeFiles, removeLink, warnOfImport } from "./take-out";

export interface ReconnectOptions {
  /** Leave the source as it is. */
  copy?: boolean;
  /** Replace the old project's path inside the notes. */
  replacePath?: boolean;
  choices?: Record<string, ClashChoice>;
}

export interface Reconnection {
  /** Null when no file has to move: the destination is the same folder, or becomes a link to it. */
  merge: MergeReport | null;
  /** The project's old path, and how many files mention it. */
  oldPath: { path: string; files: number } | null;
}

/** Gives a folder's memory to a destination. Files that something else still reads are copied, never moved. */
export const reconnect = (...move: Parameters<typeof reconnectInSteps>) => atOnce(reconnectInSteps(...move));

export function* reconnectInSteps(
  plan: PlanBuilder,
  source: Folder,
  destination: NewHome,
  options: ReconnectOptions = {},
): Steps<Reconnection> {
  const { folder: target, dir } = destination;
  if (target.id === source.id) {
    plan.notice(`Claude already loads ${source.path} in ${dir}.`);
    return { merge: null, oldPath: null };
  }
  refuseOverlap(source, target);
  for (const notice of destination.notices) plan.notice(notice);
  const links = linksTo(source);
  const isShared = source.alsoUsedBy.length > 0 || source.kind === "redirected";
  const [onlyLink] =
    source.aliases.length === 1 && !isShared && !options.copy ? links.filter((link) => link.isOwnLink) : [];
  if (onlyLink && target.kind === "project" && !source.problems.length && isFree(plan, target)) {
    plan.allow(target.path);
    plan.put(target.path, { bytes: new Uint8Array(), mtimeMs: "now", link: source.path });
    removeLink(plan, onlyLink.alias, target.path);
    plan.notice(`Only the link moves. The notes stay in ${source.path}.`);
    return { merge: null, oldPath: null };
  }

  yield* mapInSteps(filesOf(source), ({ file }) => heldIn(plan, file));
  const contents = contentsToTake(plan, source);
  const files = filesToCarry(plan, source, contents);
  const { home } = plan.model;
  const spellings = (from: string, to: string): PathChange[] => [
    { from, to },
    ...(isInside(home, from) ? [{ from: withTilde(from, home), to: withTilde(to, home) }] : []),
  ];
  const project = source.agent ? undefined : findProject(plan.model, source.projectId);
  // A sub-folder or worktree that is still there keeps its path.
  const from = project && (project.path ?? project.displayPath);
  const renamed = from && from !== dir && !(project.root && project.leftover) ? spellings(from, dir) : [];
  const mentioning = filesOf(source).filter(({ text }) => replacePaths(text, renamed) !== text).length;
  const replace = [
    ...[source.path, ...source.aliases].flatMap((path) => spellings(path, target.path)),
    ...(options.replacePath ? renamed : []),
  ];
  const merge = yield* mergeIntoInSteps(plan, target, files, { choices: options.choices, replace });
  yield;
  carryDirs(plan, source, contents.dirs, target.path);

  if (onlyLink) removeLink(plan, onlyLink.alias);
  if (links.length || isShared) {
    plan.notice(`Something else may use ${source.path}, so its notes are copied and stay there too.`);
  } else if (!options.copy) {
    warnOfImport(plan, source);
    removeFiles(plan, source, contents, arrivalsIn(target, merge));
  }
  return { merge, oldPath: from && mentioning ? { path: from, files: mentioning } : null };
}

const isFree = (plan: PlanBuilder, folder: Folder) => !lstatOf(folder.path) && !plan.exists(indexFileOf(folder));
