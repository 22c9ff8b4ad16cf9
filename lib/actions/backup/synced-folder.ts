import { dirname, join, sep } from "node:path";
import { arrivalsIn, carryDirs, removeFiles } from "@/lib/actions/lost/take-out";
import { type MergeOptions, mergeInto } from "@/lib/changes/merge/merge";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { withMemoryDirectory, withoutMemoryDirectory } from "@/lib/changes/settings/memory-setting";
import { withAttachments } from "@/lib/disk/backup/all-files";
import type { Past } from "@/lib/disk/backup/known-versions";
import { localSettingsOf } from "@/lib/disk/backup/sync-places";
import { projectFolderSource } from "@/lib/disk/client/context";
import { readSettings } from "@/lib/disk/client/settings";
import { sharesLocalSettings } from "@/lib/disk/client/settings-files";
import { isDirectory, lstatOf, realPath, selfAndParents, statOf } from "@/lib/disk/files/look";
import { folderSource } from "@/lib/disk/model/folder-source";
import { readFolder } from "@/lib/disk/model/read-folder";
import { Scan } from "@/lib/disk/model/scan";
import { checkoutRoot, isTracked } from "@/lib/disk/repository";
import { isWindows } from "@/lib/disk/system/system";
import { UserError } from "@/lib/memory/errors";
import { filesOf, findFolder, findProject, getFolder } from "@/lib/memory/lookup";
import type { Folder, FolderSource, Model, Project, TextFile } from "@/lib/memory/model";
import { isInside, withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { some } from "./restore-report";

/** The disk as it would be with other text in one settings file. */
class ScanWith extends Scan {
  constructor(
    scan: Scan,
    private readonly changed: string,
    private readonly text: string,
  ) {
    super(scan.env, scan.trusted);
  }

  override file(file: string): TextFile | null {
    const source = super.file(file);
    return source && file === this.changed ? { ...source, text: this.text } : source;
  }
}

const folderAt = (model: Model, source: FolderSource) => findFolder(model, source.id) ?? readFolder(source);

/** Moves a project's memory to `dir`, or joins it to what another machine put there, and points Claude at it. */
export function keepInSyncedFolder(plan: PlanBuilder, project: Project, dir: string, pasts: Map<string, Past>): void {
  const { model } = plan;
  const file = writableSettings(plan, project);
  const from = getFolder(model, project.loadsFolderId ?? "");
  const real = realPath(dir);
  const refuse = (why: string) =>
    new UserError("bad-request", `${dir} cannot hold the memory of ${project.name}: ${why}.`);
  const precious = [
    model.home,
    ...model.configDirs.map(({ path }) => path),
    ...model.projects.flatMap(({ root }) => root ?? []),
  ];
  if (statOf(dir) && !isDirectory(dir)) throw refuse("it is a file");
  if (precious.some((path) => isInside(real, realPath(path))))
    throw refuse("it is a project's own directory, or holds one");
  if (real !== from.path && (isInside(real, from.path) || isInside(from.path, real))) {
    throw refuse(`it overlaps ${from.path}, where that memory is now`);
  }

  const to = folderAt(model, folderSource(dir, "redirected", { configDir: project.configDir, name: project.name }));
  if (to.id !== from.id) {
    if (to.index || to.notes.length) {
      plan.notice(
        `${project.name} joins what ${dir} already holds: ${plural(to.notes.length, "note")}${to.index ? " and an index" : ""}.`,
      );
    }
    // Another machine may rely on them, so they are named and not removed.
    const returning = to.notes.flatMap(({ path }) => {
      const file = join(from.path, path);
      return pasts.get(file)?.removal?.moved === false && !plan.exists(file) ? path : [];
    });
    if (returning.length)
      plan.notice(`Deleted here, but still in ${dir}, so Claude will have them again: ${some(returning)}.`);
    // A copy that "Bring back" left there gives way to what it has since become here.
    const outdated = to.notes.filter(({ path, version }) => pasts.get(join(from.path, path))?.versions.has(version));
    const choices = Object.fromEntries(outdated.map(({ path }) => [path, "incoming" as const]));
    carry(plan, project, from, to, { keep: project.settings.redirect !== null, choices });
  }
  const value = withTilde(dir, model.home).split(sep).join("/");
  if (!value.startsWith("~/")) {
    plan.notice(`${dirname(dir)} is outside your home directory, so the setting holds its full path.`);
  }
  const root = project.root ?? "";
  if (checkoutRoot(root)) {
    plan.notice("Keep .claude/settings.local.json out of git: committed, it would point every clone at your folder.");
    if (!sharesLocalSettings(root, model.home)) {
      plan.notice(
        `Claude Code reads ${file} only when it starts in ${root} itself, since ${isWindows() ? "this is Windows" : "that is your home directory or another user owns it"}. Started in a sub-folder or worktree, it will not have this memory.`,
      );
    }
  }
  plan.save(file, withMemoryDirectory(file, plan.text(file), value));
}

/** The reverse: takes the setting out, and brings the memory to the folder that Claude loads without it. */
export function bringBack(plan: PlanBuilder, scan: Scan, project: Project, { keepCopy }: { keepCopy: boolean }): void {
  const file = writableSettings(plan, project);
  const { configDir, root, settings } = project;
  if (!root || settings.redirect?.file !== file) {
    throw new UserError("bad-request", `${project.name} is not kept in a synced folder: ${file} does not name one.`);
  }
  const text = withoutMemoryDirectory(file, plan.text(file) ?? "");
  const after = new ScanWith(scan, file, text ?? "{}");
  const place = { dir: root, root };
  const source = projectFolderSource(after, configDir, place, readSettings(after, configDir, place));
  const from = getFolder(plan.model, project.loadsFolderId ?? "");
  const to = folderAt(plan.model, source);
  if (from.id !== to.id) carry(plan, project, from, to, { keep: keepCopy });
  if (filesOf(from).some((own) => !plan.exists(own.file))) {
    plan.notice(`${from.path} is emptied, so every other machine that syncs it loses this memory.`);
  }
  if (text !== null) plan.save(file, text);
  else {
    plan.remove(file);
    plan.pruneIfEmpty(dirname(file));
  }
}

/** A repository decides where its own links lead, so the file must be just where it appears to be. */
function writableSettings(plan: PlanBuilder, project: Project): string {
  const file = localSettingsOf(project);
  if (!file) throw new UserError("bad-request", `${project.name} is not on this machine.`);
  if (realPath(file) !== file || plan.content(file)?.link) {
    throw new UserError("forbidden", `${file} is reached through a link, so it is not written. Nothing was changed.`);
  }
  if (isTracked(file)) {
    const why = "so the setting would reach everyone who clones it. Untrack it first (git rm --cached)";
    throw new UserError("forbidden", `Git tracks ${file}, ${why}.`);
  }
  const unreadable = project.settings.unreadable.find((settings) => settings.file === file);
  if (unreadable)
    throw new UserError("unreadable", `Claude Code ignores ${file}. ${unreadable.cause} Repair it first.`);
  plan.allow(file);
  return file;
}

function carry(
  plan: PlanBuilder,
  project: Project,
  from: Folder,
  to: Folder,
  { keep, choices }: { keep: boolean } & MergeOptions,
): void {
  const { files, problems } = withAttachments(from);
  const [problem] = [
    ...problems,
    ...files.flatMap(({ file, untrustedTarget }) =>
      untrustedTarget ? `${file} is a link that you have not trusted.` : [],
    ),
  ];
  if (problem) throw new UserError("unreadable", `The memory of ${project.name} cannot be moved whole. ${problem}`);
  // A link would lead nowhere on the other machine, so its content travels.
  const incoming = files.flatMap(({ path, file, mtimeMs, size }) => {
    const content = statOf(file)?.isFile() ? plan.content(file) : null;
    return content ? [{ path, bytes: content.bytes, mtimeMs, size, mode: content.mode }] : [];
  });
  if (!incoming.length) return;
  const report = mergeInto(plan, to, incoming, { choices });
  carryDirs(plan, from, [from.path, ...from.dirs], to.path);
  const beside = report.files.filter(({ outcome }) => outcome === "both").map((file) => file.to);
  if (beside.length)
    plan.notice(
      `${project.name}: both sides have different notes of one name. Both are kept; see ${beside.join(", ")}.`,
    );

  // Another project, or another home through a link, may still load it from there.
  const isLinked = from.aliases.some((alias) => isReachedByLink(alias, project.configDir));
  if (keep || isLinked || from.alsoUsedBy.length) {
    plan.notice(`${from.path} stays as it is, since other projects or machines may use it.`);
    const others = [from.projectId, ...from.alsoUsedBy].filter((id) => id !== project.id);
    const paths = others.flatMap((id) => findProject(plan.model, id)?.displayPath ?? []);
    if (from.alsoUsedBy.length && paths.length) {
      plan.notice(
        `${project.name} stops sharing its memory with ${some(paths)}, unless that is given the same folder.`,
      );
    }
    return;
  }
  const own = incoming.filter(({ path }) => isInside(from.path, realPath(dirname(join(from.path, path)))));
  removeFiles(
    plan,
    // As a project's own folder, its slug directory would go too, which may be all that tells us of the project.
    { ...from, kind: "redirected" },
    { files: own, dirs: [from.path, ...from.dirs], staying: [] },
    arrivalsIn(to, report),
  );
}

/** Whether the folder, or a directory between it and the config directory, is a link. */
const isReachedByLink = (dir: string, configDir: string) =>
  selfAndParents(dir)
    .filter((path) => path === dir || isInside(configDir, path))
    .some((path) => lstatOf(path)?.isSymbolicLink());
