import type { Fix } from "@/lib/audit/finding";
import { addEntryIfRoom } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { isSessionLog } from "@/lib/audit/shared/logs";
import { isMarkdown, isUnfilled, originalOf } from "@/lib/audit/shared/note-kinds";
import { supersededIn } from "@/lib/audit/shared/supersession";
import { listUnreached } from "@/lib/audit/shared/unreached";
import { archiveNotes } from "@/lib/changes/archive/archive-notes";
import { entryFor } from "@/lib/changes/entries/add-entries";
import { fitIndex } from "@/lib/changes/fit/fit-index";
import { indexFileOf } from "@/lib/changes/plan-builder";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { BUDGET } from "@/lib/memory/client/size-limits";
import type { Folder, IndexFile, Note } from "@/lib/memory/model";
import { isInArchive } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

/** Repairs stop here, which leaves room for new headings and keeps the index short of being nearly full. */
const ROOMY = { lines: 150, chars: 19_000 };

/** About right, and much quicker than writing the entry in the folder's style. */
const entryLength = ({ name, path, description }: Note) =>
  (name ?? path).length + path.length + Math.min(description?.length ?? 150, 150) + 10;

/** The first of `notes` whose entries together leave the index roomy. */
function withRoom(folder: Folder, { load }: IndexFile, notes: Note[]): Set<Note> {
  if (folder.use === "imported") return new Set(notes);
  // An index that is cut is fitted first.
  let { lines, chars } = load.cutAt === null ? load : { lines: BUDGET.aimLines, chars: BUDGET.aimChars };
  const fitting = new Set<Note>();
  for (const note of notes) {
    lines++;
    chars += entryLength(note);
    if (lines > ROOMY.lines || chars > ROOMY.chars) break;
    fitting.add(note);
  }
  return fitting;
}

function createIndex(folder: Folder): Fix {
  const isAgents = folder.kind === "agent";
  return {
    // A project's own list works for most of its notes, and an index turns it off.
    kind: isAgents ? "repair" : "choice",
    label: "Create an index",
    changes: indexFileOf(folder),
    apply(plan) {
      if (plan.exists(indexFileOf(folder))) return "Create an index";
      const notes = folder.notes
        .filter((note) => isMarkdown(note) && !originalOf(folder, note) && !isInArchive(note.path))
        .filter((note) => !(isAgents && isSessionLog(folder, note)));
      plan.save(indexFileOf(folder), notes.map((note) => `${entryFor(folder, note)}\n`).join(""));
      const planned = plannedFolder(plan, folder);
      const { lines = 0, chars = 0 } = planned.index?.load ?? {};
      if (lines > ROOMY.lines || chars > ROOMY.chars) fitIndex(plan, planned);
      return "Create an index";
    },
  };
}

function add(folder: Folder, { load }: IndexFile, note: Note, isRoomy: boolean): Fix {
  const fits =
    folder.use === "imported" || (load.lines < BUDGET.lines && load.chars + entryLength(note) < BUDGET.chars);
  return {
    kind: fits && isRoomy ? "repair" : "choice",
    label: fits ? "Add an entry" : "Make room and add an entry",
    follows: isRoomy ? "index-overflow" : undefined,
    changes: indexFileOf(folder),
    apply(plan) {
      if (fits) return addEntryIfRoom(plan, folder, note);
      fitIndex(plan, folder);
      addEntryIfRoom(plan, plannedFolder(plan, folder), note);
      return `Fit the index and add an entry for ${note.path}`;
    },
  };
}

const archive = (folder: Folder, { path }: Note): Fix => ({
  kind: "choice",
  label: "Archive the log",
  apply: (plan) => archiveNotes(plan, folder, [path]),
});

export const unindexedNote: Rule = {
  id: "unindexed-note",
  severity: "warning",
  heading: (count) => `${plural(count, "note is", "notes are")} out of Claude's reach`,
  why: "Notes never load by themselves. Claude opens one only when the index, or a note it reaches, points to it.",
  folder(folder) {
    const { index } = folder;
    const unreached = listUnreached(folder);
    const lasting = unreached.filter((note) => !isSessionLog(folder, note) && !isUnfilled(note));
    const roomy = index ? withRoom(folder, index, lasting) : null;
    return unreached.map((note): Report => {
      // A log's entry would cost room in every conversation, so it is never added unasked.
      const forLog = isSessionLog(folder, note) ? [archive(folder, note)] : [];
      const severity = forLog.length || isUnfilled(note) || supersededIn(folder).has(note) ? "info" : "warning";
      if (!index) {
        const isAgents = folder.kind === "agent";
        const cause = isAgents ? "this agent has no index" : "Claude's own list of the notes ends before it";
        const fixes = isAgents && forLog.length ? forLog : [createIndex(folder)];
        return { file: note.file, key: "", severity, message: `Nothing leads to this note: ${cause}.`, fixes };
      }
      const message = "Nothing leads to this note: it has no entry, and no note in reach links to it.";
      const fixes = [...forLog, add(folder, index, note, roomy?.has(note) ?? false)];
      return { file: note.file, key: "", severity, message, fixes };
    });
  },
};
