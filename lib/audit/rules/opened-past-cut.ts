import type { Fix } from "@/lib/audit/finding";
import type { Report, Rule } from "@/lib/audit/rule";
import { raiseEntry } from "@/lib/changes/entries/raise-entry";
import { indexFileOf } from "@/lib/changes/plan-builder";
import { type Entry, entriesOf } from "@/lib/memory/index/entries";
import { reachOf } from "@/lib/memory/index/reach";
import type { Folder, Note } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";

const OFTEN = 3;

const moveUp = (folder: Folder, note: Note, entry: Entry): Fix => ({
  kind: "choice",
  label: "Move its entry up",
  changes: indexFileOf(folder),
  apply(plan) {
    raiseEntry(plan, folder, entry.line, folder.index?.version ?? "");
    return `Move the entry for ${note.path} above the cut`;
  },
});

export const openedPastCut: Rule = {
  id: "opened-past-cut",
  severity: "warning",
  heading: (count) => `${plural(count, "note that Claude uses is", "notes that Claude uses are")} past the cut`,
  why: "Claude has needed this note before, and now starts each conversation not knowing that it exists.",
  model: ({ folders }, { opened }) =>
    folders.flatMap((folder) => {
      const { index } = folder;
      if (!index?.load.cutAt) return [];
      return folder.notes.flatMap((note): Report[] => {
        const count = opened(note) ?? 0;
        if (count < OFTEN) return [];
        const { reach, line } = reachOf(folder).get(note.path) ?? {};
        if (reach !== "past-cut" || !line) return [];
        const entry = entriesOf(index).find((candidate) => candidate.pointer && candidate.line === line);
        const message = `Claude opened this note in ${count} conversations, but its entry (line ${line}) no longer loads.`;
        return [{ file: note.file, key: "", message, fixes: entry ? [moveUp(folder, note, entry)] : [] }];
      });
    }),
};
