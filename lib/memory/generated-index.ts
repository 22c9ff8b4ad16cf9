import { clientFields } from "./client-fields";
import { BUDGET } from "./load";
import { memoize } from "./memoize";
import type { Note } from "./model";
import { stemOf } from "./paths";

const LINE_LENGTH = 150;

export interface GeneratedIndex {
  text: string;
  /** Paths of the notes that made it into the list, in its order. */
  listed: string[];
}

/** The list that the client builds for a folder with no MEMORY.md. */
export const generatedIndex = memoize((notes: Note[]): GeneratedIndex => {
  const newestFirst = notes
    .filter((note) => note.path.endsWith(".md") && !note.problem)
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
  const [lines, listed]: [string[], string[]] = [[], []];
  let chars = -1;
  for (const note of newestFirst.slice(0, BUDGET.aimLines)) {
    const { description } = clientFields(note.text);
    const line = shortened(`- [${stemOf(note.path)}](${note.path})${description ? ` — ${description}` : ""}`);
    chars += line.length + 1;
    if (chars > BUDGET.aimChars) break;
    lines.push(line);
    listed.push(note.path);
  }
  return { text: lines.join("\n"), listed };
});

function shortened(line: string): string {
  if (line.length <= LINE_LENGTH) return line;
  const head = line.slice(0, LINE_LENGTH - 1);
  const space = head.lastIndexOf(" ");
  return `${space > LINE_LENGTH - 30 ? head.slice(0, space) : head}…`;
}
