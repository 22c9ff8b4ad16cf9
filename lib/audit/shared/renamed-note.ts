import { posix } from "node:path";
import { reachOf } from "@/lib/memory/index/reach";
import type { Folder, Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { fold } from "@/lib/memory/text/fold";
import { memoize } from "@/lib/memory/util/memoize";
import { isMarkdown, originalOf } from "./note-kinds";

const MOST_GUESSED_AMONG = 500;

const wordsOf = (name: string) => fold(name).match(/[\p{L}\p{N}]+/gu) ?? [];
const spelling = (name: string) => wordsOf(name).join("");
const untyped = (stem: string) => stem.replace(/^(?:user|feedback|project|reference)[_-]/i, "");

const tablesOf = memoize((folder: Folder) => {
  const notes = folder.notes.filter((note) => isMarkdown(note) && !originalOf(folder, note));
  const unreached = notes.filter((note) => !folder.index || reachOf(folder).get(note.path)?.reach === "none");
  const table = (among: Note[], keysOf: (note: Note) => (string | null)[]) => {
    const byKey = new Map<string, Note | null>();
    for (const note of among) {
      for (const key of new Set(keysOf(note).map((name) => spelling(name ?? "")))) {
        if (key) byKey.set(key, byKey.has(key) ? null : note);
      }
    }
    return (name: string) => byKey.get(spelling(name));
  };
  return {
    unreached,
    byStem: table(notes, (note) => [stemOf(note.path)]),
    byName: table(unreached, (note) => [note.name, untyped(stemOf(note.path))]),
    byDescription: table(unreached, (note) => [note.description]),
  };
});

function overlap(a: string[], b: string[]): number {
  const isAlike = (x: string, y: string) =>
    x === y || (x.length > 3 && y.length > 3 && (x.startsWith(y) || y.startsWith(x)));
  const shared = a.filter((word) => b.some((other) => isAlike(word, other))).length;
  return (2 * shared) / (a.length + b.length);
}

/**
 * The note that a dead link probably meant. `sure` only when the link is into the same directory and that note alone has
 * its name in another spelling, or when a note with no entry carries the link's own title or hook. The rest is a guess:
 * `docs/architecture.md` may well mean a file of some repository, whatever a note here is called.
 */
export function renamedNote(folder: Folder, link: { path: string; title: string; hook: string }) {
  const { unreached, byStem, byName, byDescription } = tablesOf(folder);
  const stem = stemOf(link.path);
  const named = byStem(stem) ?? byName(untyped(stem)) ?? byName(link.title) ?? byDescription(link.hook);
  if (named) {
    const dir = posix.dirname(link.path);
    const isInFolder = dir === "." || dir === posix.dirname(named.path) || posix.basename(dir) === "memory";
    const isRespelled = isInFolder && (named === byStem(stem) || named === byName(untyped(stem)));
    const hasItsWords = named === byDescription(link.hook) || (isInFolder && named === byName(link.title));
    return { note: named, sure: isRespelled || hasItsWords };
  }

  const words = wordsOf(untyped(stem));
  // Two files of one day are not one file.
  if (!words.some((word) => /\p{L}/u.test(word))) return null;
  const [best, next] = unreached
    .slice(0, MOST_GUESSED_AMONG)
    .map((note) => ({ note, score: overlap(words, wordsOf(untyped(stemOf(note.path)))) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= 0.6 && best.score > (next?.score ?? 0) ? { note: best.note, sure: false } : null;
}
