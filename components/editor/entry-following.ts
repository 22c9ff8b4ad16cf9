import type { Content } from "@/lib/memory/draft";
import { readFormFields } from "@/lib/memory/note/note-edit";

/** A word of the entry beside the field of the note that it may repeat, as the last key left them. */
interface Echo {
  field: string;
  word: string;
  /** What the word was before the typing began, if it repeated the field then. */
  repeated: string | null;
}

export interface Following {
  title: Echo;
  hook: Echo;
}

/**
 * An entry that repeats the note's name or description goes on repeating it. Whether it does is settled before the
 * first key, since a half-typed field may be empty, or equal the entry's words by chance.
 */
export function followNote(last: Following | null, { text, title, hook }: Content, nextText: string): Following {
  const was = readFormFields(text);
  const now = readFormFields(nextText);
  const hasEntry = title !== "";
  const follow = (echo: Echo | undefined, field: string, word: string, nextField: string): Echo => {
    const isSameTyping = echo?.field === field && echo.word === word;
    const repeats = hasEntry && word === field;
    const repeated = isSameTyping ? echo.repeated : repeats ? word : null;
    return { field: nextField, word: repeated === null ? word : nextField || repeated, repeated };
  };
  return {
    title: follow(last?.title, was.name, title, now.name),
    hook: follow(last?.hook, was.description, hook, now.description),
  };
}
