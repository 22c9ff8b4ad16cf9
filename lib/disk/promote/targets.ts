import { basename, dirname, join, relative } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import { headingOf, type PromotionTarget } from "@/lib/changes/review/promote";
import { agentMemoryRoot, readAgents } from "@/lib/disk/client/agents";
import { excludedBy } from "@/lib/disk/client/excludes";
import { lstatOf, realPath, selfAndParents, statOf } from "@/lib/disk/files/look";
import { folderSource, repositoryTrust } from "@/lib/disk/model/folder-source";
import { readFolder } from "@/lib/disk/model/read-folder";
import type { Scan } from "@/lib/disk/model/scan";
import { checkoutRoot, projectRoot } from "@/lib/disk/repository";
import { isWithin } from "@/lib/disk/trust";
import type { Card } from "@/lib/memory/cards";
import { conventionsOf } from "@/lib/memory/conventions";
import { findFolder } from "@/lib/memory/lookup";
import type { Model, Project } from "@/lib/memory/model";
import { fileNameFor } from "@/lib/memory/note/new-note";
import { isInside, isMarkdownPath, withTilde } from "@/lib/memory/paths";
import { agentsFilesAtRisk, agentsFilesIn } from "./agents-files";

export interface Target extends PromotionTarget {
  kind: "project" | "local" | "rule" | "parent" | "global" | "agent";
  label: string;
  /** The known projects in which it loads. */
  projects: Project[];
  /** Whether it is a file that people commit. */
  forTeam: boolean;
  /** Why it cannot be chosen. */
  blocked?: string;
  remark?: string;
}

/** What is being promoted, and from where. */
export interface Origin {
  scan: Scan;
  model: Model;
  configDir: string;
  card: Card;
  /** The roots of the projects that hold it; empty when one of them is not on this machine. */
  roots: string[];
}

const liveProjects = ({ model, configDir }: Origin, under?: string) =>
  model.projects.filter(
    (project) =>
      project.configDir === configDir && !project.leftover && project.root && (!under || isInside(under, project.root)),
  );

/** An instruction file under `dir`, or with null the user's own. A repository does not get to say where we write. */
function instructionTarget(
  origin: Origin,
  kind: Target["kind"],
  label: string,
  file: string,
  dir: string | null,
): Target {
  const realFile = realPath(file);
  const within = liveProjects(origin, dir ?? undefined);
  const projects = within.filter(({ settings }) => !excludedBy(settings.excludes)(file));
  const checkout = dir && checkoutRoot(dir);
  const boundary = dir && (checkout || kind !== "parent") ? [checkout ?? dir, ...origin.scan.trusted] : null;

  let blocked: string | undefined;
  if (lstatOf(file) && !statOf(file)?.isFile()) blocked = "It is a directory, or a link that leads nowhere.";
  else if (boundary && !isWithin(boundary, realFile)) blocked = `A link leads out of the repository, to ${realFile}.`;
  else if (boundary && !isMarkdownPath(realFile)) blocked = `It is a link to ${realFile}, which is not Markdown.`;
  else if (within.length && !projects.length) blocked = "claudeMdExcludes keeps it from loading.";
  const remark = realFile !== file && lstatOf(file)?.isSymbolicLink() ? `It is a link to ${realFile}.` : undefined;
  return { kind, label, file, realFile, projects, forTeam: Boolean(checkout) && kind !== "local", blocked, remark };
}

function newRuleFile({ card }: Origin, dir: string): string {
  const rules = join(dir, ".claude", "rules");
  const style = { ...conventionsOf(card.folder), typePrefix: false, wordSeparator: "-" as const };
  return join(
    rules,
    fileNameFor(headingOf(card), null, style, (name) => Boolean(lstatOf(join(rules, name)))),
  );
}

const listFiles = ({ model }: Origin, files: string[]) =>
  files
    .slice(0, 2)
    .map((file) => withTilde(file, model.home))
    .join(", ") + (files.length > 2 ? " and more" : "");

function projectTargets(origin: Origin, root: string): Target[] {
  const { scan, model, configDir } = origin;
  const atRisk = agentsFilesAtRisk(scan, model, configDir, root);
  const beside = agentsFilesIn(root);
  const hasText = (file: string) => Boolean(scan.file(file)?.text.trim());
  const shared = [join(root, "CLAUDE.md"), join(root, ".claude", "CLAUDE.md")].find(hasText);

  /** An import saves the AGENTS.md beside the file. One above or below it cannot be saved that way. */
  const guarded = (target: Target, imported: string[], endangered: string[]): Target => {
    const lost = endangered.filter((file) => !beside.includes(file));
    const silences = `It would stop ${listFiles(origin, lost)} from loading. A rules file does not.`;
    const imports = imported.map((file) => pathIn(root, file));
    return { ...target, imports, blocked: target.blocked ?? (lost.length ? silences : undefined) };
  };
  // A worktree inside the repository reads its own CLAUDE.md, not this one.
  const isInWorktree = (file: string) =>
    checkoutRoot(file) !== root && checkoutRoot(file) && projectRoot(dirname(file)) === root;
  const make = (kind: Target["kind"], label: string, file: string) =>
    instructionTarget(origin, kind, label, file, root);
  const loaded = liveProjects(origin).find((project) => project.root === root)?.instructions ?? [];
  const existing = loaded.filter(
    ({ file, scope, problem }) =>
      !problem && ((scope === "rule" && isInside(join(root, ".claude"), file)) || beside.includes(file)),
  );
  return [
    // Teammates have no CLAUDE.local.md, so their AGENTS.md is at risk even where ours is already off.
    guarded(
      make("project", "This project's CLAUDE.md", shared ?? join(root, "CLAUDE.md")),
      shared ? [] : beside,
      atRisk.filter((file) => !isInWorktree(file)),
    ),
    guarded(
      make("local", "This project's CLAUDE.local.md", join(root, "CLAUDE.local.md")),
      beside.filter((file) => atRisk.includes(file)),
      atRisk,
    ),
    make("rule", "A new rules file", newRuleFile(origin, root)),
    ...existing.map(({ file }) => make("rule", relative(root, file), file)),
  ];
}

/** The nearest directory above all the roots, and each one further up that takes in more projects. */
function parentTargets(origin: Origin): Target[] {
  const { scan, model, configDir, roots } = origin;
  const dirs = (roots[0] ? selfAndParents(dirname(roots[0])) : []).filter(
    (dir) => dirname(dir) !== dir && !isInside(dir, realPath(model.home)) && roots.every((root) => isInside(dir, root)),
  );
  const counts = dirs.map((dir) => liveProjects(origin, dir).length);
  return dirs
    .filter((_, at) => counts[at] !== counts[at - 1])
    .map((dir) => {
      const label = `Every project in ${withTilde(dir, model.home)}`;
      const atRisk = agentsFilesAtRisk(scan, model, configDir, dir);
      if (!atRisk.length) return instructionTarget(origin, "parent", label, join(dir, "CLAUDE.md"), dir);
      const remark = `A CLAUDE.md here would stop ${listFiles(origin, atRisk)} from loading. A rules file reaches the same projects and does not.`;
      return { ...instructionTarget(origin, "parent", label, newRuleFile(origin, dir), dir), remark };
    });
}

function agentTargets(origin: Origin, root: string | undefined): Target[] {
  const { scan, model, configDir, card } = origin;
  const place = root ? { dir: root, root } : null;
  return readAgents(scan, configDir, place).flatMap(({ name, folderName, scope }): Target[] => {
    if (!scope || (scope !== "user" && !place)) return [];
    const dir = join(agentMemoryRoot(scope, configDir, root ?? ""), folderName);
    const trust = place && scope !== "user" ? repositoryTrust(scan, configDir, place, dir) : {};
    const agent = { name: basename(dir), scope, workDir: root ?? null };
    const source = folderSource(dir, "agent", { configDir, name, agent, ...trust });
    if (source.id === card.folder.id) return [];
    const folder = findFolder(model, source.id) ?? readFolder(source);
    const isRedirected = scope !== "user" && root && !isWithin([root, ...scan.trusted], folder.path);
    return [
      {
        kind: "agent",
        label: `The ${name} agent's memory`,
        file: dir,
        realFile: folder.path,
        folder,
        projects: liveProjects(origin, scope === "user" ? undefined : root),
        forTeam: scope === "project",
        blocked: isRedirected ? `A link leads out of the repository, to ${folder.path}.` : undefined,
      },
    ];
  });
}

/** Every place that the rule could go, the narrowest first. */
export function targetsFor(origin: Origin): Target[] {
  const root = origin.roots.length === 1 ? origin.roots[0] : undefined;
  return [
    ...(root ? projectTargets(origin, root) : []),
    ...parentTargets(origin),
    instructionTarget(origin, "global", "Your global CLAUDE.md", join(origin.configDir, "CLAUDE.md"), null),
    ...agentTargets(origin, root),
  ];
}
