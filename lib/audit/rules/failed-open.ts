import type { Report, Rule } from "@/lib/audit/rule";
import { repositoryOf } from "@/lib/audit/shared/repository-of";
import { entriesOf } from "@/lib/memory/index/entries";
import { findNote, findProject } from "@/lib/memory/lookup";
import { stemOf } from "@/lib/memory/paths";
import { dayOf } from "@/lib/memory/text/dates";
import { escapeRegExp, plural } from "@/lib/memory/text/words";

export const failedOpen: Rule = {
  id: "failed-open",
  severity: "warning",
  heading: (count) => `Claude failed to open ${plural(count, "file")} that the index names`,
  why: "Claude followed the entry, got an error, and went on without what the file says.",
  model: (model, { failedReads, exists }) =>
    model.folders.flatMap((folder) =>
      (failedReads?.(folder) ?? []).flatMap(({ path, lastMs }): Report[] => {
        const { index } = folder;
        const note = findNote(folder, path);
        if (!index || (note && note.mtimeMs > lastMs)) return [];
        const name = new RegExp(`(?<![\\w-])${escapeRegExp(stemOf(path))}(?:\\.md\\b|\`|\\]\\])`);
        const entry = entriesOf(index).find(({ text }) => name.test(text));
        if (!entry) return [];
        const repository = repositoryOf(folder, findProject(model, folder.projectId));
        const isInRepository = repository !== null && exists(repository, path);
        const isLinked = entry.links.some(({ kind, target }) => kind === "file" && target === path);
        // That is a dead link, and reported as one.
        if (!note && isLinked && !isInRepository) return [];
        const where = isInRepository ? " It looked in the memory folder, and the file is in the repository." : "";
        const message = `Claude tried to open ${path} on ${dayOf(lastMs)}, and failed.${note ? "" : where}`;
        return [{ file: index.file, line: entry.line, key: path, message }];
      }),
    ),
};
