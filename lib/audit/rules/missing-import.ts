import type { Rule } from "@/lib/audit/rule";
import { acrossProjects } from "@/lib/audit/shared/across-projects";
import { plural } from "@/lib/memory/text/words";

/** `@alice` and `@scope/package` are written like imports and meant as words. */
const MEANT_AS_FILE = /^(?:\.{1,2}|~)\/|\.(?:md|mdx|txt|json|ya?ml)$/i;

export const missingImport: Rule = {
  id: "missing-import",
  severity: "warning",
  heading: (count) => `${plural(count, "import names", "imports name")} a file that is gone`,
  why: "Claude Code skips the import without a word, so those instructions never load.",
  model: (model) =>
    acrossProjects(model, ({ missingImports, instructions }) =>
      missingImports
        .filter(({ target }) => MEANT_AS_FILE.test(target))
        // A file that loads by another way is only being mentioned.
        .filter(({ target }) => !instructions.some(({ file }) => file.replaceAll("\\", "/").endsWith(`/${target}`)))
        .map(({ file, line, target }) => ({ file, line, message: `Imports ${target}, which does not exist.` })),
    ),
};
