import { basename, join, posix, win32 } from "node:path";
import { isDirectory } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import { projectRoot } from "@/lib/disk/repository";
import { possibleSlugs } from "@/lib/disk/system/system";
import { dashed, slugStyle } from "@/lib/memory/client/slug";
import type { Project } from "@/lib/memory/model";
import { baseName, isWindowsPath } from "@/lib/memory/paths";
import { walkSlug } from "./slug-walk";
import { followTrail, OTHER_SYSTEM, trailEndsAt } from "./trail";
import { transcriptCwds } from "./transcript-cwd";

export interface Location extends Pick<Project, "name" | "path" | "displayPath" | "status" | "evidence"> {
  /** Other live directories with the same slug, which therefore share its memory. */
  twins: string[];
}

export interface Clues {
  /** Paths from `.claude.json` and the directories above them, by `slugKey`. */
  known: Map<string, string[]>;
  remembered: string | undefined;
  /** Whether it is worth opening a transcript. */
  hasMemory: boolean;
}

/** Older clients kept `_` and `.`, and a drive letter comes in either case. */
export const slugKey = (slug: string) => dashed(slug).replace(/^[a-z](?=--)/, (drive) => drive.toUpperCase());

/** A path of either system, then each directory above it. */
export function lineage(path: string): string[] {
  const parent = (isWindowsPath(path) ? win32 : posix).dirname(path);
  return parent === path ? [path] : [path, ...lineage(parent)];
}

/** Works out which directory a slug stands for, and whether it is still there. */
export function locate(scan: Scan, slugDir: string, clues: Clues): Location {
  const slug = basename(slugDir);
  const { home } = scan.env;
  const walk = walkSlug(scan, slug);
  const found = walk?.found ?? [];

  const named = new Map<string, string>();
  if (clues.remembered) named.set(clues.remembered, "An earlier look confirmed this path.");
  for (const path of clues.known.get(slugKey(slug)) ?? [])
    named.set(path, "Claude Code lists this path in .claude.json.");
  const isSettled = found.length === 1 || [...named.keys()].some((path) => !found.length || found.includes(path));
  if (!isSettled && clues.hasMemory && scan.env.transcripts) {
    const path = pathFromTranscripts(slugDir);
    if (path) named.set(path, "A conversation ran in this directory.");
  }
  for (const path of found) if (!named.has(path)) named.set(path, "This directory's path fits the folder's name.");

  const candidates = [...named].map(([path, clue]) => ({ path, clue, ...followTrail(path, home) }));
  // Any live candidate wins, and doubt beats absence: a live project must never be called an orphan.
  const live = candidates.filter(({ status }) => status === "present");
  const best = live[0] ?? candidates.find(({ status }) => status === "unknown") ?? candidates[0];
  if (best) {
    const { path, status, clue, reason } = best;
    const twins = live.slice(1).map((twin) => twin.path);
    return { name: baseName(path), path, displayPath: path, status, evidence: [clue, reason], twins };
  }

  const unresolved = { path: null, twins: [] };
  if (!slugStyle(slug)) {
    const evidence = ["Its name was not made from a path, and no conversation says where it was used."];
    return { ...unresolved, name: slug, displayPath: slugDir, status: "unknown", evidence };
  }
  const verdicts = (walk?.ends ?? []).map(({ dir }) =>
    isDirectory(dir) ? trailEndsAt(dir, home) : followTrail(dir, home),
  );
  const { status, reason } = verdicts.find((verdict) => verdict.status === "unknown") ?? verdicts[0] ?? OTHER_SYSTEM;
  const evidence = ["Nothing records its exact path; this one is read from the folder's name.", reason];
  const end = walk?.ends[0];
  const displayPath = end && status === "missing" ? join(end.dir, end.rest) : readSlug(slug);
  return { ...unresolved, name: baseName(displayPath), displayPath, status, evidence };
}

function pathFromTranscripts(slugDir: string): string | null {
  const slug = basename(slugDir);
  const fits = (path: string) => possibleSlugs(path).some((own) => slugKey(own) === slugKey(slug));
  for (const cwd of transcriptCwds(slugDir)) {
    const path = lineage(cwd).find(fits) ?? (isDirectory(cwd) ? [projectRoot(cwd)].find(fits) : undefined);
    // CLAUDE_CODE_PROJECT_DIR_NAME gives a folder any name.
    if (path || !slugStyle(slug)) return path ?? cwd;
  }
  return null;
}

/** The likeliest path for a slug: the well-known parts as directories, the rest as one name. */
function readSlug(slug: string): string {
  const [, drive, rest = ""] = /^(?:([a-z])-)?-(.*)$/is.exec(slug) ?? [];
  const top =
    /^(?:(?:mnt-[a-z]-)?(?:home|Users|Volumes|media|mnt)-[^-]+-|workspaces?-)?(?:(?:code|src|dev|projects|repos|work|git|Documents|Desktop)-)*/i;
  const dirs = top.exec(rest)?.[0] ?? "";
  const separator = drive ? "\\" : "/";
  return `${drive ? `${drive}:` : ""}${separator}${dirs.replaceAll("-", separator)}${rest.slice(dirs.length)}`;
}
