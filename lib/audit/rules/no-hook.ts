import type { Fix } from "@/lib/audit/finding";
import type { Report, Rule } from "@/lib/audit/rule";
import { entryTitle } from "@/lib/audit/shared/wording";
import { conventionsOf } from "@/lib/memory/conventions";
import { entriesOf } from "@/lib/memory/index/entries";
import { rewordPointer } from "@/lib/memory/index/entry-words";
import { findNote } from "@/lib/memory/lookup";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { INDEX_NAME } from "@/lib/memory/model";
import { isMarkdownPath } from "@/lib/memory/paths";
import { estimateTokens, oneLine, plural, shorten, withoutKeys } from "@/lib/memory/text/words";

/** A title this long is a hook already. */
const TELLING_TOKENS = 9;

export const noHook: Rule = {
  id: "no-hook",
  severity: "info",
  heading: (count) => `${plural(count, "entry does", "entries do")} not say what the note is for`,
  why: "The entry is all that Claude sees when it decides whether to open a note.",
  folder(folder) {
    const { index } = folder;
    if (!index) return [];
    return entriesOf(index).flatMap((entry): Report[] => {
      const { pointer, line, endLine } = entry;
      if (!pointer || pointer.hook || endLine > line) return [];
      const { label } = pointer.link;
      const note = findNote(folder, linkedPath(folder, INDEX_NAME, pointer.link) ?? "");
      if (!note || (!isMarkdownPath(label) && estimateTokens(label) >= TELLING_TOKENS)) return [];
      const hook = shorten(withoutKeys(oneLine(note.description ?? "")), 150);
      const useDescription: Fix = {
        kind: "choice",
        label: "Use the note's description",
        apply(plan) {
          plan.edit(index.file, (whole) => rewordPointer(whole, line, { hook }, conventionsOf(folder)));
          return `Add a hook for ${note.path}`;
        },
      };
      const message = `${entryTitle(entry)} has nothing after its link.`;
      return [{ file: index.file, line, message, fixes: hook ? [useDescription] : [] }];
    });
  },
};
