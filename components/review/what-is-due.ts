import { plural } from "@/lib/memory/text/words";

/** "40 notes and 37 index facts are due". Named apart, because their sum can exceed the number of notes. */
export function whatIsDue({ due, dueNotes }: { due: number; dueNotes: number }): string {
  if (!due) return "Nothing is due";
  const parts = [dueNotes && plural(dueNotes, "note"), due > dueNotes && plural(due - dueNotes, "index fact")];
  return `${parts.filter(Boolean).join(" and ")} ${due === 1 ? "is" : "are"} due`;
}
