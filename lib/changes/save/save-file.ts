import { fileIn } from "@/lib/changes/folder-file";
import type { PlanBuilder } from "@/lib/changes/plan-builder";
import { conventionsOf } from "@/lib/memory/conventions";
import { UserError } from "@/lib/memory/errors";
import { type Folder, INDEX_NAME } from "@/lib/memory/model";
import { isUnclosed } from "@/lib/memory/note/frontmatter";
import { type FormFields, writeFormFields } from "@/lib/memory/note/note-edit";
import { isMarkdownPath } from "@/lib/memory/paths";

const hasFields = (path: string) => path !== INDEX_NAME && isMarkdownPath(path);

/** Setting a field would put a second block on top, and turn the first into text. */
export function refuseIfUnclosed(plan: PlanBuilder, file: string): void {
  if (isUnclosed(plan.text(file) ?? ""))
    throw new UserError("unreadable", `The frontmatter of ${file} has no closing ---. Add that line first.`);
}

/** Replaces or creates a folder's file. Returns the plan's summary, as every intent does. */
export function saveFile(plan: PlanBuilder, folder: Folder, path: string, text: string, version: string | null) {
  const file = fileIn(folder, path);
  plan.expect(file, version);
  if (hasFields(path)) plan.saveNote(file, text);
  else plan.save(file, text);
  return `${version === null ? "Create" : "Edit"} ${path}`;
}

export function saveFields(
  plan: PlanBuilder,
  folder: Folder,
  path: string,
  fields: Partial<FormFields>,
  version: string,
) {
  if (!hasFields(path)) throw new UserError("bad-request", `${path} has no fields. Use PUT.`);
  const file = fileIn(folder, path);
  plan.expect(file, version);
  refuseIfUnclosed(plan, file);
  plan.saveNote(file, writeFormFields(plan.text(file) ?? "", fields, conventionsOf(folder).labels));
  return `Edit ${path}`;
}
