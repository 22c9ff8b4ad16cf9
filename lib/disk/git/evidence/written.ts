// When each citation was written. A file's date says when its last line was, so a tracked file is dated line by line.
import { dirname } from "node:path";
import { pathIn } from "@/lib/changes/folder-file";
import type { Cited } from "@/lib/memory/citations";
import type { Note, TextFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";
import type { Checkout } from "./checkout";
import { type IsLater, type PastCommit, readDiffs, type Timeline } from "./timeline";

const MOST_PATHSPECS = 100;

/** Git keeps whole seconds. */
export const modifiedMsOf = (file: TextFile) =>
  Math.floor(((file as Partial<Note>).modifiedMs ?? file.mtimeMs) / 1000) * 1000;

export async function dateCitations(
  checkout: Checkout,
  timeline: Timeline,
  files: TextFile[],
): Promise<(file: TextFile, cited: Cited) => IsLater> {
  /** By tracked file, then by line as `readDiffs` spells it: the last commit that added the line. */
  const added = new Map<string, Map<string, PastCommit | null>>();
  const pathOf = ({ realFile }: TextFile) => (isInside(checkout.root, realFile) ? pathIn(checkout.root, realFile) : "");
  const linesOf = new Map<TextFile, string[]>();
  for (const file of files.filter((candidate) => timeline.changes.has(pathOf(candidate)))) {
    const lines = file.text.split("\n").map((line) => Buffer.from(line).toString("latin1").trimEnd());
    linesOf.set(file, lines);
    added.set(pathOf(file), new Map(lines.map((line) => [line, null])));
  }

  const touching = [...added.keys()].flatMap((path) => timeline.changes.get(path) ?? []).map(({ commit }) => commit);
  const commits = [...new Set(touching)].sort((a, b) => a.position - b.position);
  const dirs = [...new Set([...added.keys()].map(dirname))].slice(0, MOST_PATHSPECS);
  const pathspecs = dirs.map((dir) => `:(literal)${dir}`);
  const isWhole = await readDiffs(checkout, commits, pathspecs, ({ commit, path, isRemoved, text }) => {
    const line = text.replace(/^\xef\xbb\xbf/, "").trimEnd();
    const lines = added.get(path);
    if (!isRemoved && lines?.get(line) === null) lines.set(line, commit);
  });

  return (file, { line }) => {
    const writtenMs = modifiedMsOf(file);
    // A partial clone cannot tell which commit wrote a line, but it does know the file's last.
    const last = isWhole ? undefined : timeline.changes.get(pathOf(file))?.[0]?.commit;
    const own = added.get(pathOf(file))?.get(linesOf.get(file)?.[line - 1] ?? "") ?? last;
    if (!own) return (commit) => commit.landedMs >= writtenMs;
    return (commit) => commit !== own && (commit.position < own.position || commit.landedMs > writtenMs);
  };
}
