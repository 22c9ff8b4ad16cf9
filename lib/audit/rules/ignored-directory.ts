import type { Rule } from "@/lib/audit/rule";
import { settingsInUse } from "@/lib/audit/shared/across-projects";
import { plural, shorten } from "@/lib/memory/text/words";

export const ignoredDirectory: Rule = {
  id: "ignored-directory",
  severity: "warning",
  heading: (count) => `${plural(count, "autoMemoryDirectory setting is", "autoMemoryDirectory settings are")} ignored`,
  why: "Claude Code drops the setting without a word and keeps memory in its default folder.",
  model: (model) =>
    settingsInUse(model, ({ ignored }) =>
      ignored.map(({ file, value }) => ({
        file,
        message: `autoMemoryDirectory is “${shorten(value, 80)}”. It must name a folder by an absolute path or one that starts with ~/.`,
      })),
    ),
};
