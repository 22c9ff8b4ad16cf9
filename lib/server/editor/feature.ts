import * as z from "zod";
import { creating, moving } from "@/lib/actions/editor/notes";
import { pastOf } from "@/lib/actions/editor/past";
import { mentionInEntry, saveIndex, setEntry } from "@/lib/changes/entries/edit-index";
import { addNote, createNote } from "@/lib/changes/notes/create-note";
import { deleteSelection } from "@/lib/changes/notes/delete-notes";
import { mergeSelection } from "@/lib/changes/notes/merge-notes";
import { moveNotesInSteps } from "@/lib/changes/notes/move-notes";
import { renameNote } from "@/lib/changes/notes/rename-note";
import { setType } from "@/lib/changes/notes/set-type";
import { indexFileOf } from "@/lib/changes/plan-builder";
import { keepLastFormat } from "@/lib/changes/save/save-again";
import { saveInstruction } from "@/lib/changes/save/save-instruction";
import { saveNote } from "@/lib/changes/save/save-note";
import { refuseIfReadOnly } from "@/lib/disk/environment";
import { readDraft } from "@/lib/disk/state/drafts";
import { MOST_MERGED_NOTES } from "@/lib/memory/limits";
import { getFolder } from "@/lib/memory/lookup";
import { call, intent, planned } from "@/lib/server/define";
import { keepDraft, openDrafts } from "./drafts";
import { editableOf } from "./editable";

const folderId = z.string();
const path = z.string();
const text = z.string();
const version = z.string().nullable();
const type = z.string().trim().min(1).max(60);
/** Notes as the user saw them; a `version` that is given must still be on disk. */
const NOTES = z.array(z.object({ folderId, path, version: z.string().optional() })).min(1);
const WORDS = z.object({ title: z.string(), hook: z.string() });
const CONTENT = WORDS.extend({ text });
const DRAFT = z.object({ base: CONTENT.extend({ version }), mine: CONTENT, savedAt: z.number() });
const target = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("note"), folderId, path }),
  z.object({ kind: z.literal("index"), folderId }),
  z.object({ kind: z.literal("new"), folderId, type }),
  z.object({ kind: z.literal("instruction"), file: z.string() }),
]);
const draftTarget = z.union([target, z.object({ kind: z.literal("fact"), folderId, cardId: z.string() })]);

export const calls = {
  editable: call(z.object({ target }), (input, { model }) => editableOf(model, input.target)),
  draft: call(z.object({ target: draftTarget }), (input, { workspace }) => readDraft(workspace.state, input.target)),
  drafts: call(z.object({}), (_, { workspace }) => openDrafts(workspace)),
  // Not marked as writing: that would make every page fetch again while the user types.
  keepDraft: call(z.object({ target: draftTarget, draft: DRAFT.nullable() }), (input, dashboard) => {
    refuseIfReadOnly(dashboard.env);
    keepDraft(dashboard.workspace, input.target, input.draft);
  }),
};

export const intents = {
  createNote: intent(
    z.object({ folderId, type, name: z.string(), description: z.string(), body: z.string() }),
    (input, { workspace }) => creating(workspace, input.folderId, (plan, folder) => createNote(plan, folder, input)),
  ),
  saveNewNote: intent(z.object({ folderId, text, entry: WORDS }), (input, { workspace }) =>
    creating(workspace, input.folderId, (plan, folder) => addNote(plan, folder, input.text, input.entry)),
  ),
  saveNote: planned(
    z.object({ folderId, path, text, version, entry: z.object({ before: WORDS, after: WORDS }).optional() }),
    (plan, input, { workspace }) => saveNote(plan, getFolder(plan.model, input.folderId), input, pastOf(workspace)),
  ),
  saveIndex: planned(z.object({ folderId, text, version }), (plan, input, { workspace }) => {
    const folder = getFolder(plan.model, input.folderId);
    const summary = saveIndex(plan, folder, input.text, input.version);
    if (input.version === null) keepLastFormat(plan, indexFileOf(folder), pastOf(workspace));
    return summary;
  }),
  saveInstruction: planned(z.object({ file: z.string(), text, version }), (plan, input, { workspace }) => {
    const summary = saveInstruction(plan, input.file, input.text, input.version);
    if (input.version === null) keepLastFormat(plan, input.file, pastOf(workspace));
    return summary;
  }),
  setEntryHook: planned(z.object({ folderId, path, hook: z.string() }), (plan, input) =>
    setEntry(plan, getFolder(plan.model, input.folderId), input.path, { hook: input.hook }),
  ),
  mentionInEntry: planned(z.object({ folderId, path, words: text }), (plan, input) =>
    mentionInEntry(plan, getFolder(plan.model, input.folderId), input.path, input.words),
  ),
  renameNote: intent(
    z.object({ folderId, path, newPath: path, name: z.string().optional() }),
    (input, { workspace }) => {
      const folder = getFolder(workspace.model, input.folderId);
      return moving(workspace, [input], folder, (plan) =>
        renameNote(plan, folder, input.path, { path: input.newPath, name: input.name }),
      );
    },
  ),
  moveNotes: intent(
    z.object({ notes: NOTES, toFolderId: folderId, copy: z.boolean().optional() }),
    (input, { workspace }) => {
      const to = getFolder(workspace.model, input.toFolderId);
      return moving(workspace, input.notes, to, (plan) => moveNotesInSteps(plan, input.notes, to, input));
    },
  ),
  mergeNotes: planned(
    z.object({
      folderId,
      kept: path,
      others: z
        .array(path)
        .min(1)
        .max(MOST_MERGED_NOTES - 1),
    }),
    (plan, input) => mergeSelection(plan, getFolder(plan.model, input.folderId), input.kept, input.others),
    { confirm: true },
  ),
  deleteNotes: planned(z.object({ notes: NOTES }), (plan, { notes }) => deleteSelection(plan, notes)),
  setType: planned(z.object({ notes: NOTES, type }), (plan, input) => setType(plan, input.notes, input.type)),
};
