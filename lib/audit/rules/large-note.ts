import type { Rule } from "@/lib/audit/rule";
import { isMarkdown } from "@/lib/audit/shared/note-kinds";
import { estimateTokens, plural } from "@/lib/memory/text/words";

const LARGE_BYTES = 45_000;

export const largeNote: Rule = {
  id: "large-note",
  severity: "warning",
  heading: (count) => `${plural(count, "note is", "notes are")} very large`,
  why: "To get one fact from it, Claude spends the context of the whole note.",
  question: "Propose how to split this note by topic, and which parts are history that can go.",
  folder: (folder) =>
    folder.notes
      .filter((note) => note.size >= LARGE_BYTES && isMarkdown(note))
      .map((note) => ({
        file: note.file,
        key: "",
        message: `It has ${Math.round(note.size / 1000)} KB, about ${plural(Math.round(estimateTokens(note.text) / 1000) * 1000, "token")}.`,
      })),
};
