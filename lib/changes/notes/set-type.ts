import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { refuseIfUnclosed } from "@/lib/changes/save/save-file";
import { getNote } from "@/lib/memory/lookup";
import { setField } from "@/lib/memory/note/frontmatter-edit";
import type { Steps } from "@/lib/memory/util/steps";
import { describeNotes, pathsByFolder, readAhead, type Selection } from "./selection";

/** A mechanical change: `modified` and mtime stay. */
export function* setType(plan: PlanBuilder, selection: Selection, type: string): Steps<string> {
  yield* readAhead(plan, selection);
  for (const [folder, paths] of pathsByFolder(plan, selection)) {
    for (const path of paths) {
      const file = fileIn(folder, getNote(folder, path).path);
      refuseIfUnclosed(plan, file);
      plan.edit(file, (text) => setField(text, "type", type));
      yield;
    }
  }
  return `Set the type of ${describeNotes(selection.map(({ path }) => path))} to ${type}`;
}
