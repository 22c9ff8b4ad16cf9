import { acrossProjects } from "@/lib/audit/across-projects";
import type { Report, Rule } from "@/lib/audit/rule";
import { findFolder } from "@/lib/memory/lookup";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/words";

/** Shorter than this, a file is a lone import or a title. */
const SHORTEST = 40;

export const loadedTwice: Rule = {
  id: "loaded-twice",
  severity: "warning",
  heading: (count) => `${plural(count, "file loads", "files load")} twice`,
  why: "Claude gets the same text twice in every conversation, and pays for it twice.",
  model: (model) =>
    acrossProjects(model, ({ instructions, loadsFolderId, settings }) => {
      const index = settings.disabledBy ? null : findFolder(model, loadsFolderId)?.index;
      const firsts = new Map<string, string>();
      return instructions.flatMap(({ file, realFile, text, importedBy }): Report[] => {
        if (realFile === index?.realFile) {
          return [{ file: importedBy ?? file, message: "Brings in MEMORY.md, which loads by itself as well." }];
        }
        const first = firsts.get(text.trim());
        if (!first && text.length >= SHORTEST) firsts.set(text.trim(), file);
        if (!first) return [];
        return [
          {
            file,
            message: `Has the same text as ${withTilde(first, model.home)}, and both load.`,
            other: { file: first },
          },
        ];
      });
    }),
};
