import { fileIn } from "@/lib/changes/folder-file";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { BUDGET } from "@/lib/memory/client/load";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { measureIndex } from "@/lib/memory/index/index-edit";
import { reachOf } from "@/lib/memory/index/reach";
import { inlineReferences } from "@/lib/memory/markdown/references";
import type { Folder } from "@/lib/memory/model";
import { newNoteText } from "@/lib/memory/note/new-note";
import { plainText, plural, shorten } from "@/lib/memory/words";
import { type Arrangement, type FitContext, indexText } from "./arrangement";
import { type Block, splitIntoBlocks } from "./blocks";
import { moveIntoNotes } from "./into-notes";
import { groupIntoSubIndexes } from "./into-sub-indexes";

export interface FitOptions {
  /** First lines of the entries and sections that must stay in the index. */
  hold?: number[];
  /** In how many conversations Claude opened a note. */
  opened?(path: string): number | null;
  /** Told of each entry or section that leaves the index. */
  onMove?(move: { line: number; title: string; to: string }): void;
}

/** Makes the whole index load, with room to spare. Every line of it stays in some file that the index reaches. */
export function fitIndex(plan: PlanBuilder, folder: Folder, { hold = [], opened, onMove }: FitOptions = {}): string {
  const file = indexFileOf(folder);
  const content = plan.content(file);
  if (!content) throw new UserError("not-found", `${folder.name} has no index to fit.`);
  const text = inlineReferences(plan.text(file) ?? "");
  const conventions = conventionsOf(folder);
  const measure = (result: Arrangement) => measureIndex(indexText(result), conventions);
  const fits = (result: Arrangement) => {
    const { lines, chars, cutAt } = measure(result);
    return cutAt === null && lines < BUDGET.aimLines && chars < BUDGET.aimChars;
  };
  const blocks = splitIntoBlocks(text, folder, measureIndex(text, conventions).strippedLines, hold);
  const taken = new Set(folder.notes.map(({ path }) => path.toLowerCase()));
  const arrange = (mayMove: (block: Block) => boolean, start: Arrangement) => {
    const context: FitContext = {
      conventions,
      mayMove,
      indexMtimeMs: Math.floor(content.mtimeMs === "now" ? plan.now : content.mtimeMs),
      isTaken: (path) => taken.has(path) || plan.exists(fileIn(folder, path)),
      opened: (path) => opened?.(path) ?? 0,
    };
    return groupIntoSubIndexes(moveIntoNotes(start, context, fits), context, fits);
  };

  const original = { blocks, tail: [], notes: [] };
  let result = arrange(({ stay }) => stay === "no", original);
  if (measure(result).cutAt !== null && blocks.some(({ stay }) => stay === "lasting")) {
    result = arrange(({ stay }) => stay !== "always", result);
    plan.notice("Feedback and user entries alone are over the limit, so the least used of them move too.");
  }
  if (measure(result).cutAt !== null)
    plan.notice("What is held back is over the limit, so part of the index still will not load.");

  const moves = new Map<number, string>();
  for (const note of result.notes) {
    plan.save(fileIn(folder, note.path), newNoteText(note, conventions.shape), note.modifiedMs);
    for (const { line } of note.parts) if (!moves.has(line)) moves.set(line, note.path);
  }
  for (const { line, text } of blocks) {
    const to = moves.get(line);
    if (to) onMove?.({ line, title: shorten(plainText(text), 120), to });
  }
  if (!result.notes.length) return `Fit the index of ${folder.name}`;
  plan.edit(file, () => (text.endsWith("\n") ? indexText(result) : indexText(result).slice(0, -1)));
  refuseIfOutOfReach(plannedFolder(plan, folder), result);
  plan.rearranges = true;
  return `Fit the index of ${folder.name}, with ${plural(result.notes.length, "new note")}`;
}

/** The last guard of the promise, against Markdown so odd that a pointer lands where it is no link. */
function refuseIfOutOfReach(fitted: Folder, { notes }: Arrangement): void {
  if (notes.every(({ path }) => reachOf(fitted).get(path)?.reach !== "none")) return;
  const why = "an unclosed comment or code fence would hide a pointer. Close that first";
  throw new UserError("unreadable", `${indexFileOf(fitted)} cannot be fitted: ${why}.`);
}
