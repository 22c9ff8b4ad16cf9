import type { Fix } from "@/lib/audit/finding";
import type { Report, Rule } from "@/lib/audit/rule";
import { isEmpty, isMarkdown, isMisnamedIndex } from "@/lib/audit/shared/note-kinds";
import { entriesOf } from "@/lib/memory/index/entries";
import { linkedPath } from "@/lib/memory/markdown/resolve-link";
import { type Folder, INDEX_NAME, type Note } from "@/lib/memory/model";
import { setField } from "@/lib/memory/note/frontmatter-edit";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const hooksOf = memoize((folder: Folder) => {
  const pointers = (folder.index ? entriesOf(folder.index) : []).flatMap(({ pointer }) => pointer ?? []);
  return new Map(pointers.map(({ link, hook }) => [linkedPath(folder, INDEX_NAME, link), hook]));
});

const copyHook = ({ file, path }: Note, hook: string): Fix => ({
  kind: "choice",
  label: "Use the entry's hook",
  apply(plan) {
    plan.edit(file, (text) => setField(text, "description", hook));
    return `Describe ${path}`;
  },
});

export const missingDescription: Rule = {
  id: "missing-description",
  severity: "info",
  heading: (count) => `${plural(count, "note has", "notes have")} no description`,
  why: "The description tells Claude when a note is worth opening. With no index, it is all that Claude sees.",
  folder(folder) {
    const isListed = !folder.index && (folder.kind === "project" || folder.kind === "redirected");
    return folder.notes.flatMap((note): Report[] => {
      if (note.description || !isMarkdown(note) || isEmpty(note) || isMisnamedIndex(note)) return [];
      // A note with no frontmatter at all is a valid style, as long as an index speaks for it.
      if (note.shape === "none" && !isListed) return [];
      const hook = hooksOf(folder).get(note.path);
      const fixes = hook ? [copyHook(note, hook)] : [];
      return [{ file: note.file, message: "Has no description.", fixes }];
    });
  },
};
