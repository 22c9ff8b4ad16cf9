import { fileIn } from "@/lib/changes/folder-file";
import { says } from "@/lib/changes/merge/merge-index";
import { entryWith } from "@/lib/changes/notes/create-note";
import { indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { saveFile } from "@/lib/changes/save/save-file";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { type EntryWords, entriesByNote, findPointer, rewordPointer, wordsOf } from "@/lib/memory/index/entry-words";
import { parseIndex } from "@/lib/memory/index/tree";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { toLf } from "@/lib/memory/text/text";
import { plural } from "@/lib/memory/text/words";
import { addEntry, warnIfPushedOut } from "./add-entries";

export function saveIndex(plan: PlanBuilder, folder: Folder, text: string, version: string | null): string {
  const before = plan.text(fileIn(folder, INDEX_NAME));
  const summary = saveFile(plan, folder, INDEX_NAME, text, version);
  if (before !== null) warnIfPushedOut(plan, folder, before, toLf(text));
  else {
    const listed = entriesByNote(parseIndex(toLf(text)), folder);
    const hidden = folder.notes.filter(({ path }) => !listed.has(path)).length;
    if (hidden)
      plan.notice(
        `Claude lists notes by itself only while there is no index. This one leaves out ${plural(hidden, "note")}.`,
      );
  }
  return summary;
}

/** Changes the words of a note's entry, or gives it one. */
export function setEntry(plan: PlanBuilder, folder: Folder, path: string, words: Partial<EntryWords>): string {
  const text = plan.text(fileIn(folder, path));
  if (text === null) throw new UserError("not-found", `${path} is not in ${folder.path}.`);
  const index = plan.text(indexFileOf(folder)) ?? "";
  const entry = findPointer(index, folder, path);
  if (entry) {
    const reworded = rewordPointer(index, entry.line, words, conventionsOf(folder));
    warnIfPushedOut(plan, folder, index, reworded);
    plan.save(indexFileOf(folder), reworded);
  } else {
    const { line, type } = entryWith(folder, path, text, words);
    addEntry(plan, folder, line, type);
  }
  return `Edit the entry for ${path}`;
}

/** Adds words to a note's hook, unless it says them already. */
export function mentionInEntry(plan: PlanBuilder, folder: Folder, path: string, words: string): string {
  const { hook } = wordsOf(findPointer(plan.text(indexFileOf(folder)) ?? "", folder, path));
  if (says(`— ${hook}`, words)) return `Edit the entry for ${path}`;
  return setEntry(plan, folder, path, { hook: hook ? `${hook.replace(/[.;]$/, "")}; ${words}` : words });
}
