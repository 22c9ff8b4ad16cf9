import { removeEntryFix } from "@/lib/audit/fixes";
import type { Report, Rule } from "@/lib/audit/rule";
import { entryTitle } from "@/lib/audit/shared/wording";
import { type Entry, entriesOf } from "@/lib/memory/index/entries";
import { descendantsOf } from "@/lib/memory/index/tree";
import { LIMITS } from "@/lib/memory/limits";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { INDEX_NAME } from "@/lib/memory/model";
import { oneLine, plural } from "@/lib/memory/text/words";

export const duplicateEntry: Rule = {
  id: "duplicate-entry",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "entry is", "entries are")} listed twice`,
  why: "Each copy uses a line of the 200 that load, and Claude may update one and not the other.",
  folder(folder) {
    const { index } = folder;
    if (!index) return [];
    const firsts = new Map<string, Entry>();
    let section = 0;
    let found = 0;
    return entriesOf(index).flatMap((entry): Report[] => {
      if (entry.kind === "heading") section = entry.line;
      const link = entry.pointer?.link;
      const path = link && linkedPath(folder, INDEX_NAME, link);
      // The same fact under two headings says something about each.
      const isListedFact = !link && /^[-*+] .{20}/.test(entry.text);
      // An item with entries under it may be repeated to give those their meaning.
      const isParent = descendantsOf(entry.nodes[0]).some((node) => !entry.nodes.includes(node));
      if ((!path && !isListedFact) || (isParent && !link)) return [];
      const key = path ? `${path}${/#.*/.exec(link.target)?.[0] ?? ""}` : `${section} ${oneLine(entry.text)}`;
      const first = firsts.get(key);
      if (!first) {
        firsts.set(key, entry);
        return [];
      }
      if (isParent || ++found > LIMITS.findingsPerFile) return [];
      const isExact = oneLine(first.text) === oneLine(entry.text);
      const message = isExact
        ? `${entryTitle(entry)} repeats line ${first.line}.`
        : `${entryTitle(entry)} points to ${path}, as line ${first.line} does.`;
      // Entries with their own title and hook tell of different parts of the note.
      const isAlike = first.pointer?.link.label === link?.label || first.pointer?.hook === entry.pointer?.hook;
      const severity = isExact || (isAlike && first.line > section) ? "warning" : "info";
      const fixes = [removeEntryFix(index.file, entry, isExact)];
      return [{ file: index.file, line: entry.line, key: entry.text, message, severity, fixes }];
    });
  },
};
