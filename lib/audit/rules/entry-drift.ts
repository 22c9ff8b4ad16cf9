import type { Fix } from "@/lib/audit/finding";
import type { Report, Rule } from "@/lib/audit/rule";
import { isCurrent } from "@/lib/audit/shared/standing";
import { quoteSentence } from "@/lib/audit/shared/wording";
import { setEntry } from "@/lib/changes/entries/edit-index";
import { indexFileOf } from "@/lib/changes/plan-builder";
import { entriesOf, type Pointer } from "@/lib/memory/index/entries";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type Note } from "@/lib/memory/model";
import { stemOf } from "@/lib/memory/paths";
import { driftOf } from "@/lib/memory/similarity/drift";
import type { Statement } from "@/lib/memory/similarity/statements";
import { oneLine, plural, shorten, withoutKeys } from "@/lib/memory/text/words";

/** Entries further down never load. */
const LAST_LINE = 250;
const LONGEST_HOOK = 150;

const known = new WeakMap<Note, { words: string; drift: Statement | null }>();

/** Remembered by note, so that an edit of the index compares only the entry that changed. */
function driftFrom({ link, hook }: Pointer, note: Note): Statement | null {
  const words = `${link.label}\n${hook}`;
  const title = link.kind === "file" ? link.label : "";
  if (known.get(note)?.words !== words) known.set(note, { words, drift: driftOf({ title, hook }, note.text) });
  return known.get(note)?.drift ?? null;
}

function putRuleInEntry(folder: Folder, { link }: Pointer, { file, path, text }: Note, rule: Statement): Fix {
  const isTitleStale = link.kind === "file" && driftOf({ title: link.label, hook: "" }, text) !== null;
  const title = isTitleStale ? { title: stemOf(path) } : {};
  const hook = shorten(withoutKeys(oneLine(rule.text)), LONGEST_HOOK);
  return {
    kind: "choice",
    label: "Put this in the entry",
    keeps: file,
    changes: indexFileOf(folder),
    apply: (plan) => setEntry(plan, folder, path, { ...title, hook }),
  };
}

export const entryDrift: Rule = {
  id: "entry-drift",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "entry says", "entries say")} something that the note does not`,
  why: "The entry always loads and the note seldom does, so Claude follows the entry.",
  question: "Which is right, the entry or its note? Reword the other.",
  folder(folder) {
    const { index } = folder;
    if (!index) return [];
    return entriesOf(index).flatMap(({ pointer, line, links }): Report[] => {
      // With two links on a line, the words after the first may be about the second.
      if (!pointer || line > LAST_LINE || links.filter(({ kind }) => kind === "file").length > 1) return [];
      const note = findNote(folder, linkedPath(folder, INDEX_NAME, pointer.link) ?? "");
      const drift = note && isCurrent(folder, note) && driftFrom(pointer, note);
      if (!drift) return [];
      const entry = [pointer.link.label, pointer.hook].filter(Boolean).join(": ");
      return [
        {
          file: note.file,
          line: drift.line,
          key: entry,
          message: `Its entry says ${quoteSentence(entry)}, but the note says ${quoteSentence(drift.text)}.`,
          other: { file: index.file, line },
          fixes: [putRuleInEntry(folder, pointer, note, drift)],
        },
      ];
    });
  },
};
