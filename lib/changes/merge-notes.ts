import { backlinksOf, reachOf } from "@/lib/memory/index/reach";
import { findNote } from "@/lib/memory/lookup";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { oneLine } from "@/lib/memory/words";
import { removeEntries } from "./delete-notes";
import { fileIn } from "./folder-file";
import type { PlanBuilder } from "./plan-builder";
import { relink } from "./relink";

/** Deletes `dropped`. Whatever led to it now leads to `kept`, which takes over its entry if it has none that loads. */
export function keepOneNote(plan: PlanBuilder, folder: Folder, kept: string, dropped: string): string {
  const renames = new Map([[dropped, { path: kept, name: findNote(folder, kept)?.name ?? kept }]]);
  const repoint = (from: string) => plan.edit(fileIn(folder, from), (text) => relink(text, folder, from, renames));
  for (const { path } of backlinksOf(folder, dropped)) repoint(path);
  if (kept === INDEX_NAME || reachOf(folder).get(kept)?.reach === "loads") removeEntries(plan, folder, [dropped]);
  else if (folder.index) repoint(INDEX_NAME);
  plan.remove(fileIn(folder, dropped));
  return `Keep ${kept} and delete ${dropped}`;
}

/** As `keepOneNote`, after adding to `kept` each paragraph (for an index, each line) that only `dropped` has. */
export function mergeNotes(plan: PlanBuilder, folder: Folder, kept: string, dropped: string): string {
  const gap = kept === INDEX_NAME ? "\n" : "\n\n";
  const theirs = bodyOf(plan.text(fileIn(folder, dropped)) ?? "").split(gap);
  plan.edit(fileIn(folder, kept), (text) => {
    const own = new Set(bodyOf(text).split(gap).map(oneLine));
    const added = theirs.filter((part) => part.trim() && !own.has(oneLine(part)));
    return added.length
      ? `${[text.trimEnd(), ...added.map((part) => part.replace(/^\n+/, "").trimEnd())].join(gap)}\n`
      : text;
  });
  keepOneNote(plan, folder, kept, dropped);
  return `Merge ${dropped} into ${kept}`;
}
