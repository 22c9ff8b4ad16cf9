import type { Report, Rule } from "@/lib/audit/rule";
import { acrossProjects } from "@/lib/audit/shared/across-projects";
import { loadedIn } from "@/lib/memory/client/what-loads";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

/** Shorter than this, a file is a lone import or a title. */
const SHORTEST = 40;

export const loadedTwice: Rule = {
  id: "loaded-twice",
  severity: "warning",
  heading: (count) => `${plural(count, "file loads", "files load")} twice`,
  why: "Claude gets the same text twice in every conversation, and pays for it twice.",
  model: (model) =>
    acrossProjects(model, (project) => {
      const { instructions, memories } = loadedIn(model, project);
      // The client leaves out a project's index that is imported, but not an agent's.
      const indexes = memories.flatMap(
        ({ folder, delivery }) => (delivery === "memory" && folder.index?.realFile) || [],
      );
      const firsts = new Map<string, string>();
      return instructions.flatMap(({ file, realFile, text, importedBy }): Report[] => {
        if (indexes.includes(realFile)) {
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
