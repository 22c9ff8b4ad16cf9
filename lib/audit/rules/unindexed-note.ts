import type { Fix } from "@/lib/audit/finding";
import { addEntryIfRoom } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { isMarkdown, originalOf } from "@/lib/audit/shared/note-kinds";
import { listUnreached } from "@/lib/audit/shared/unreached";
import { entryFor } from "@/lib/changes/entries/add-entries";
import { fitIndex } from "@/lib/changes/fit/fit-index";
import { indexFileOf } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { BUDGET } from "@/lib/memory/client/load";
import type { Folder, Note } from "@/lib/memory/model";
import { plural } from "@/lib/memory/text/words";

/** About right, and much quicker than writing the entry in the folder's style. */
const entryLength = ({ name, path, description }: Note) =>
  (name ?? path).length + path.length + Math.min(description?.length ?? 150, 150) + 10;

function createIndex(folder: Folder): Fix {
  return {
    // A project's own list works for most of its notes, and an index turns it off.
    kind: folder.kind === "agent" ? "repair" : "choice",
    label: "Create an index",
    changes: indexFileOf(folder),
    apply(plan) {
      if (plan.exists(indexFileOf(folder))) return "Create an index";
      const notes = folder.notes.filter((note) => isMarkdown(note) && !originalOf(folder, note));
      plan.save(indexFileOf(folder), notes.map((note) => `${entryFor(folder, note)}\n`).join(""));
      const planned = plannedFolder(plan, folder);
      if (planned.index?.load.cutAt) fitIndex(plan, planned);
      return "Create an index";
    },
  };
}

function add(folder: Folder, note: Note, hasRoom: boolean): Fix {
  return {
    kind: hasRoom ? "repair" : "choice",
    label: hasRoom ? "Add an entry" : "Make room and add an entry",
    follows: "index-overflow",
    changes: indexFileOf(folder),
    apply(plan) {
      if (hasRoom) return addEntryIfRoom(plan, folder, note);
      fitIndex(plan, folder);
      addEntryIfRoom(plan, plannedFolder(plan, folder), note);
      return `Fit the index and add an entry for ${note.path}`;
    },
  };
}

export const unindexedNote: Rule = {
  id: "unindexed-note",
  severity: "warning",
  heading: (count) => `${plural(count, "note is", "notes are")} out of Claude's reach`,
  why: "Notes never load by themselves. Claude opens one only when the index, or a note it reaches, points to it.",
  folder: (folder) =>
    listUnreached(folder).map((note): Report => {
      const load = folder.index?.load;
      if (!load) {
        const cause =
          folder.kind === "agent" ? "this agent has no index" : "Claude's own list of the notes ends before it";
        return {
          file: note.file,
          key: "",
          message: `Nothing leads to this note: ${cause}.`,
          fixes: [createIndex(folder)],
        };
      }
      const hasRoom = load.lines < BUDGET.lines && load.chars + entryLength(note) < BUDGET.chars;
      const message = "Nothing leads to this note: it has no entry, and no note in reach links to it.";
      return { file: note.file, key: "", message, fixes: [add(folder, note, hasRoom)] };
    }),
};
